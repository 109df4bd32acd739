// Each kind of update, of a cell that holds 12 or 1.5, by an operand of -3 or of -4.

func.func @report_integers(%cell: memref<i16>) {
  %value = memref.load %cell[] : memref<i16>
  vector.print %value : i16
  %start = arith.constant 12 : i16
  memref.store %start, %cell[] : memref<i16>
  return
}

func.func @integers() {
  %start = arith.constant 12 : i16
  %x = arith.constant -3 : i16
  %cell = memref.alloca() : memref<i16>
  memref.store %start, %cell[] : memref<i16>
  %addi = memref.atomic_rmw addi %x, %cell[] : (i16, memref<i16>) -> i16
  call @report_integers(%cell) : (memref<i16>) -> ()  // CHECK: 9
  %andi = memref.atomic_rmw andi %x, %cell[] : (i16, memref<i16>) -> i16
  call @report_integers(%cell) : (memref<i16>) -> ()  // CHECK-NEXT: 12
  %assign = memref.atomic_rmw assign %x, %cell[] : (i16, memref<i16>) -> i16
  call @report_integers(%cell) : (memref<i16>) -> ()  // CHECK-NEXT: -3
  %maxs = memref.atomic_rmw maxs %x, %cell[] : (i16, memref<i16>) -> i16
  call @report_integers(%cell) : (memref<i16>) -> ()  // CHECK-NEXT: 12
  %maxu = memref.atomic_rmw maxu %x, %cell[] : (i16, memref<i16>) -> i16
  call @report_integers(%cell) : (memref<i16>) -> ()  // CHECK-NEXT: -3
  %mins = memref.atomic_rmw mins %x, %cell[] : (i16, memref<i16>) -> i16
  call @report_integers(%cell) : (memref<i16>) -> ()  // CHECK-NEXT: -3
  %minu = memref.atomic_rmw minu %x, %cell[] : (i16, memref<i16>) -> i16
  call @report_integers(%cell) : (memref<i16>) -> ()  // CHECK-NEXT: 12
  %muli = memref.atomic_rmw muli %x, %cell[] : (i16, memref<i16>) -> i16
  call @report_integers(%cell) : (memref<i16>) -> ()  // CHECK-NEXT: -36
  %ori = memref.atomic_rmw ori %x, %cell[] : (i16, memref<i16>) -> i16
  call @report_integers(%cell) : (memref<i16>) -> ()  // CHECK-NEXT: -3
  %xori = memref.atomic_rmw xori %x, %cell[] : (i16, memref<i16>) -> i16
  call @report_integers(%cell) : (memref<i16>) -> ()  // CHECK-NEXT: -15
  return
}

func.func @report_floats(%cell: memref<f32>) {
  %value = memref.load %cell[] : memref<f32>
  vector.print %value : f32
  %start = arith.constant 1.5 : f32
  memref.store %start, %cell[] : memref<f32>
  return
}

func.func @floats() {
  %start = arith.constant 1.5 : f32
  %x = arith.constant -4.0 : f32
  %cell = memref.alloca() : memref<f32>
  memref.store %start, %cell[] : memref<f32>
  %addf = memref.atomic_rmw addf %x, %cell[] : (f32, memref<f32>) -> f32
  call @report_floats(%cell) : (memref<f32>) -> ()  // CHECK-NEXT: -2.5
  %mulf = memref.atomic_rmw mulf %x, %cell[] : (f32, memref<f32>) -> f32
  call @report_floats(%cell) : (memref<f32>) -> ()  // CHECK-NEXT: -6
  %maximumf = memref.atomic_rmw maximumf %x, %cell[] : (f32, memref<f32>) -> f32
  call @report_floats(%cell) : (memref<f32>) -> ()  // CHECK-NEXT: 1.5
  %maxnumf = memref.atomic_rmw maxnumf %x, %cell[] : (f32, memref<f32>) -> f32
  call @report_floats(%cell) : (memref<f32>) -> ()  // CHECK-NEXT: 1.5
  %minimumf = memref.atomic_rmw minimumf %x, %cell[] : (f32, memref<f32>) -> f32
  call @report_floats(%cell) : (memref<f32>) -> ()  // CHECK-NEXT: -4
  %minnumf = memref.atomic_rmw minnumf %x, %cell[] : (f32, memref<f32>) -> f32
  call @report_floats(%cell) : (memref<f32>) -> ()  // CHECK-NEXT: -4
  return
}

func.func @main() {
  call @integers() : () -> ()
  call @floats() : () -> ()
  return
}

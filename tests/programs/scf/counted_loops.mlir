// scf.for visits the right indices for every kind of bound, and carries values through them.

func.func @visit(%lower: index, %upper: index, %step: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count, %last = scf.for %i = %lower to %upper step %step
      iter_args(%n = %c0, %previous = %c0) -> (index, index) {
    %next = arith.addi %n, %c1 : index
    scf.yield %next, %i : index, index
  }
  %signed = arith.index_cast %last : index to i64
  vector.print %count : index
  vector.print %signed : i64
  return
}

func.func @main() {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : index
  %minus7 = arith.constant -7 : index
  call @visit(%minus7, %c9, %c3) : (index, index, index) -> ()
  // CHECK: 6
  // CHECK-NEXT: 8
  call @visit(%c3, %c9, %c3) : (index, index, index) -> ()
  // CHECK-NEXT: 2
  // CHECK-NEXT: 6
  call @visit(%c9, %c3, %c1) : (index, index, index) -> ()
  // CHECK-NEXT: 0
  // CHECK-NEXT: 0

  // The span does not fit in 63 bits, and a fifth step would wrap around.
  %least = arith.constant -9223372036854775808 : index
  %greatest = arith.constant 9223372036854775807 : index
  %quarter = arith.constant 4611686018427387904 : index
  call @visit(%least, %greatest, %quarter) : (index, index, index) -> ()
  // CHECK-NEXT: 4
  // CHECK-NEXT: 4611686018427387904

  // As signed bytes these bounds are 100 and -6; a step past 200 would wrap.
  %from = arith.constant 100 : i8
  %to = arith.constant 250 : i8
  scf.for %i = %from to %to step %from : i8 {
    vector.print %i : i8
  }
  scf.for unsigned %i = %from to %to step %from : i8 {
    %wide = arith.extui %i : i8 to i32
    vector.print %wide : i32
  }
  // CHECK-NEXT: 100
  // CHECK-NEXT: 200

  %middle = arith.constant 9223372036854775807 : i64
  %beyond = arith.constant -9223372036854775807 : i64
  %one = arith.constant 1 : i64
  scf.for unsigned %i = %middle to %beyond step %one : i64 {
    vector.print %i : i64
  }
  // CHECK-NEXT: 9223372036854775807
  // CHECK-NEXT: -9223372036854775808

  %giant = arith.constant 0x10000000000000000000000000 : i128
  %triple = arith.constant 0x30000000000000000000000000 : i128
  %shift = arith.constant 100 : i128
  scf.for %i = %giant to %triple step %giant : i128 {
    %top = arith.shrui %i, %shift : i128
    %narrow = arith.trunci %top : i128 to i64
    vector.print %narrow : i64
  }
  // CHECK-NEXT: 1
  // CHECK-NEXT: 2

  // Two buffers of different sizes change places three times.
  %c0 = arith.constant 0 : index
  %small = memref.alloca(%c3) : memref<?xf32>
  %large = memref.alloca(%c9) : memref<?xf32>
  %front, %back = scf.for %i = %c0 to %c3 step %c1
      iter_args(%a = %small, %b = %large) -> (memref<?xf32>, memref<?xf32>) {
    scf.yield %b, %a : memref<?xf32>, memref<?xf32>
  }
  %size = memref.dim %front, %c0 : memref<?xf32>
  vector.print %size : index
  // CHECK-NEXT: 9
  return
}

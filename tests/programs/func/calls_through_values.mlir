// Function values are chosen at run time, passed, returned, and may stand for foreign functions.
func.func private @fabs(f64) -> f64

func.func @twice(%x: f64) -> f64 {
  %y = arith.addf %x, %x : f64
  return %y : f64
}

func.func @square(%x: f64) -> f64 {
  %y = arith.mulf %x, %x : f64
  return %y : f64
}

func.func @pick(%n: index) -> ((f64) -> f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %square = constant @square : (f64) -> f64
  %fabs = constant @fabs : (f64) -> f64
  %twice = constant @twice : (f64) -> f64
  %is_first = arith.cmpi eq, %n, %c0 : index
  %is_second = arith.cmpi eq, %n, %c1 : index
  %later = arith.select %is_second, %fabs, %twice : (f64) -> f64
  %chosen = arith.select %is_first, %square, %later : (f64) -> f64
  return %chosen : (f64) -> f64
}

func.func @size(%buffer: memref<?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %size = memref.dim %buffer, %c0 : memref<?xf32>
  return %c0, %size : index, index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant -3.0 : f64
  scf.for %n = %c0 to %c3 step %c1 {
    %f = func.call @pick(%n) : (index) -> ((f64) -> f64)
    %y = func.call_indirect %f(%x) : (f64) -> f64
    vector.print %y : f64
  }
  // CHECK: 9
  // CHECK-NEXT: 3
  // CHECK-NEXT: -6

  %buffer = memref.alloca(%c3) : memref<?xf32>
  %size = constant @size : (memref<?xf32>) -> (index, index)
  %pair:2 = call_indirect %size(%buffer) : (memref<?xf32>) -> (index, index)
  vector.print %pair#1 : index  // CHECK-NEXT: 3
  return
}

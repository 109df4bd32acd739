// flags: --threads=4
// No update is lost, also for types that the processor cannot update directly.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 200000 : index
  %zero = arith.constant 0.0 : f64
  %half = arith.constant 0.5 : f64
  %none = arith.constant 0 : i24
  %one = arith.constant 1 : i24
  %sum = memref.alloc() : memref<f64>
  %count = memref.alloc() : memref<i24>
  memref.store %zero, %sum[] : memref<f64>
  memref.store %none, %count[] : memref<i24>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %before = memref.atomic_rmw addf %half, %sum[] : (f64, memref<f64>) -> f64
    %earlier = memref.generic_atomic_rmw %count[] : memref<i24> {
    ^bb0(%current: i24):
      %next = arith.addi %current, %one : i24
      memref.atomic_yield %next : i24
    }
  }
  %total = memref.load %sum[] : memref<f64>
  %updates = memref.load %count[] : memref<i24>
  vector.print %total : f64  // CHECK: 100000
  vector.print %updates : i24  // CHECK-NEXT: 200000
  return
}

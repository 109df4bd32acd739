// Together these buffers would need far more than the stack has.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %trips = arith.constant 5000 : index
  %counted = scf.for %i = %c0 to %trips step %c1 iter_args(%n = %c0) -> index {
    %scratch = memref.alloca() : memref<131072xindex>
    memref.store %n, %scratch[%i] : memref<131072xindex>
    %seen = memref.load %scratch[%i] : memref<131072xindex>
    %next = arith.addi %seen, %c1 : index
    scf.yield %next : index
  }
  vector.print %counted : index
  // CHECK: 5000

  %tested = scf.while (%n = %c0) : (index) -> index {
    %goes_on = arith.cmpi slt, %n, %trips : index
    scf.condition(%goes_on) %n : index
  } do {
  ^bb0(%n: index):
    %scratch = memref.alloca() : memref<131072xindex>
    memref.store %n, %scratch[%n] : memref<131072xindex>
    %seen = memref.load %scratch[%n] : memref<131072xindex>
    %next = arith.addi %seen, %c1 : index
    scf.yield %next : index
  }
  vector.print %tested : index
  // CHECK-NEXT: 5000

  // But scf.while is no allocation scope, so a buffer that leaves it lives on.
  %false = arith.constant false
  %kept = scf.while : () -> memref<?xindex> {
    %buffer = memref.alloca(%trips) : memref<?xindex>
    memref.store %c1, %buffer[%c0] : memref<?xindex>
    scf.condition(%false) %buffer : memref<?xindex>
  } do {
  ^bb0(%unused: memref<?xindex>):
    scf.yield
  }
  %one = memref.load %kept[%c0] : memref<?xindex>
  vector.print %one : index
  // CHECK-NEXT: 1
  return
}

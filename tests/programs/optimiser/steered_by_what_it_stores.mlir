// flags: --engine=jit
// A load from one place gives another value in each iteration if the loop also stores there. Here it
// is an inner loop's bound, which jammed iterations cannot share.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c63 = arith.constant 63 : index
  %c64 = arith.constant 64 : index
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %state = memref.alloca() : memref<2xindex>
  %sums = memref.alloca() : memref<64xf32>
  memref.store %c0, %state[%c0] : memref<2xindex>
  scf.for %i = %c0 to %c64 step %c1 {
    %old = memref.load %state[%c0] : memref<2xindex>
    %parity = arith.andi %i, %c1 : index
    memref.store %i, %state[%parity] : memref<2xindex>
    %count = arith.andi %old, %c63 : index
    %sum = scf.for %j = %c0 to %count step %c1 iter_args(%partial = %zero) -> f32 {
      %next = arith.addf %partial, %one : f32
      scf.yield %next : f32
    }
    memref.store %sum, %sums[%i] : memref<64xf32>
  }
  %last = memref.load %sums[%c63] : memref<64xf32>
  vector.print %last : f32  // CHECK: 62
  return
}

// -----
// flags: --engine=jit
// Here it is an offset, so an iteration does not load what the last one stored.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c32 = arith.constant 32 : index
  %one = arith.constant 1 : i32
  %state = memref.alloca() : memref<2xindex>
  %line = memref.alloca() : memref<64xi32>
  linalg.fill ins(%one : i32) outs(%line : memref<64xi32>)
  memref.store %c0, %state[%c0] : memref<2xindex>
  scf.for %i = %c0 to %c32 step %c1 {
    %old = memref.load %state[%c0] : memref<2xindex>
    %parity = arith.andi %i, %c1 : index
    memref.store %i, %state[%parity] : memref<2xindex>
    %offset = arith.andi %old, %c7 : index
    %here = arith.addi %i, %offset : index
    %next = arith.addi %here, %c1 : index
    %before = memref.load %line[%here] : memref<64xi32>
    %after = arith.addi %before, %one : i32
    memref.store %after, %line[%next] : memref<64xi32>
  }
  %seen = memref.load %line[%c7] : memref<64xi32>
  vector.print %seen : i32  // CHECK: 3
  return
}

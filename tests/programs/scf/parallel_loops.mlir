// Parallel loops visit every point once, and combine their reductions in iteration order.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c10 = arith.constant 10 : index
  %grid = memref.alloca() : memref<4x4xindex>
  scf.forall (%i, %j) in (%c4, 4) {
    %n = affine.linearize_index [%i, %j] by (4, 4) : index
    memref.store %n, %grid[%i, %j] : memref<4x4xindex>
  }
  scf.forall (%i) = (1) to (4) step (%c2) {
    memref.store %c0, %grid[%i, %c2] : memref<4x4xindex>
    scf.forall.in_parallel {}
  }

  // Rows 1 to 3 of columns 0 and 2 hold 4 0, 8 10 and 12 0.
  %half = arith.constant 0.5 : f32
  %digits, %sum = scf.parallel (%i, %j) = (%c1, %c0) to (%c4, %c4) step (%c1, %c2)
      init (%c0, %half) -> (index, f32) {
    %n = memref.load %grid[%i, %j] : memref<4x4xindex>
    %integer = arith.index_cast %n : index to i32
    %real = arith.sitofp %integer : i32 to f32
    scf.reduce(%n, %real : index, f32) {
    ^bb0(%so_far: index, %next: index):
      %shifted = arith.muli %so_far, %c10 : index
      %appended = arith.addi %shifted, %next : index
      scf.reduce.return %appended : index
    }, {
    ^bb0(%so_far: f32, %next: f32):
      %total = arith.addf %so_far, %next : f32
      scf.reduce.return %total : f32
    }
  }
  vector.print %digits : index
  // CHECK: 409120
  vector.print %sum : f32
  // CHECK-NEXT: 34.5
  return
}

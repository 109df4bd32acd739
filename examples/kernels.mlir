// Kernels to try `memrun bench` and `memrun explain` on.

!matrix = memref<?x?xf32, strided<[?, ?], offset: ?>>

func.func @scale(%a: !matrix, %factor: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %a, %c0 : !matrix
  %columns = memref.dim %a, %c1 : !matrix
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %x = memref.load %a[%i, %j] : !matrix
      %y = arith.mulf %x, %factor : f32
      memref.store %y, %a[%i, %j] : !matrix
    }
  }
  return
}

func.func @product(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}

func.func @views(%grid: memref<8x12xf32>) {
  %window = memref.subview %grid[2, 3] [4, 6] [1, 1]
      : memref<8x12xf32> to memref<4x6xf32, strided<[12, 1], offset: 27>>
  %lattice = memref.subview %grid[1, 7] [3, 3] [2, 2]
      : memref<8x12xf32> to memref<3x3xf32, strided<[24, 2], offset: 19>>
  // Meant as the window's diagonal, but the offset counts from the start of the grid.
  %diagonal = memref.reinterpret_cast %window to offset: [0], sizes: [4], strides: [13]
      : memref<4x6xf32, strided<[12, 1], offset: 27>> to memref<4xf32, strided<[13]>>
  %tail = memref.reinterpret_cast %grid to offset: [84], sizes: [2, 5], strides: [12, 1]
      : memref<8x12xf32> to memref<2x5xf32, strided<[12, 1], offset: 84>>
  return
}

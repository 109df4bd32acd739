// Elements, vectors and DMA, through affine subscripts.
!transposed = memref<4x3xi32, strided<[1, 4]>>

func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %grid = memref.alloca() : memref<3x4xi32>
  affine.for %n = 0 to 12 {
    %value = arith.index_cast %n : index to i32
    affine.prefetch %grid[%n + 8, 0], write, locality<3>, data : memref<3x4xi32>
    affine.store %value, %grid[%n floordiv 4, %n mod 4] : memref<3x4xi32>
  }
  %element = affine.load %grid[symbol(%c1) * 2, %c1 + 2] : memref<3x4xi32>
  vector.print %element : i32
  // CHECK: 11

  %row = affine.vector_load %grid[%c1, 1] : memref<3x4xi32>, vector<3xi32>
  vector.print %row : vector<3xi32>
  // CHECK-NEXT: ( 5, 6, 7 )
  %columns = memref.transpose %grid (i, j) -> (j, i) : memref<3x4xi32> to !transposed
  %column = affine.vector_load %columns[2, 0] : !transposed, vector<3xi32>
  vector.print %column : vector<3xi32>
  // CHECK-NEXT: ( 2, 6, 10 )

  %block = affine.vector_load %grid[1, 2] : memref<3x4xi32>, vector<2x2xi32>
  affine.vector_store %block, %grid[0, 0] : memref<3x4xi32>, vector<2x2xi32>
  affine.vector_store %row, %grid[2, 0] : memref<3x4xi32>, vector<3xi32>
  %all = affine.vector_load %grid[0, 0] : memref<3x4xi32>, vector<3x4xi32>
  vector.print %all : vector<3x4xi32>
  // CHECK-NEXT: ( ( 6, 7, 2, 3 ), ( 10, 11, 6, 7 ), ( 5, 6, 7, 11 ) )

  // Two elements from each of two rows.
  %near = memref.alloca() : memref<4xi32, 1>
  %tag = memref.alloca() : memref<1xi32>
  affine.dma_start %grid[%c1 - 1, 1], %near[0], %tag[0], %c4, %c4, %c2
      : memref<3x4xi32>, memref<4xi32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  %fetched = affine.vector_load %near[0] : memref<4xi32, 1>, vector<4xi32>
  vector.print %fetched : vector<4xi32>
  // CHECK-NEXT: ( 7, 2, 11, 6 )
  return
}

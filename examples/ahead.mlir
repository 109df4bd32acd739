// The kernel of ahead.c: sums each row of any view into a new buffer.
!view = memref<?x?xf32, strided<[?, ?], offset: ?>>

func.func @row_sums(%matrix: !view) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %rows = memref.dim %matrix, %c0 : !view
  %sums = memref.alloc(%rows) : memref<?xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<?xf32>)
  linalg.reduce { arith.addf } ins(%matrix : !view) outs(%sums : memref<?xf32>) dimensions = [1]
  return %sums : memref<?xf32>
}

// Transposes through views of 16 x 16 elements.
func.func @tiled(%from: memref<?x?xf32>, %to: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %n = memref.dim %to, %c0 : memref<?x?xf32>
  scf.for %row = %c0 to %n step %c16 {
    scf.for %column = %c0 to %n step %c16 {
      %source = memref.subview %from[%column, %row] [16, 16] [1, 1]
          : memref<?x?xf32> to memref<16x16xf32, strided<[?, 1], offset: ?>>
      %target = memref.subview %to[%row, %column] [16, 16] [1, 1]
          : memref<?x?xf32> to memref<16x16xf32, strided<[?, 1], offset: ?>>
      scf.for %i = %c0 to %c16 step %c1 {
        scf.for %j = %c0 to %c16 step %c1 {
          %x = memref.load %source[%j, %i] : memref<16x16xf32, strided<[?, 1], offset: ?>>
          memref.store %x, %target[%i, %j] : memref<16x16xf32, strided<[?, 1], offset: ?>>
        }
      }
    }
  }
  return
}

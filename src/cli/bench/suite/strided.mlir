// Copies every fourth element of each row, so that a quarter of each cache line is used.
func.func @strided(%from: memref<?x?xf32>, %to: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %to, %c0 : memref<?x?xf32>
  %quarter = arith.divui %n, %c4 : index
  %source = memref.subview %from[0, 0] [%n, %quarter] [1, 4]
      : memref<?x?xf32> to memref<?x?xf32, strided<[?, 4]>>
  %target = memref.subview %to[0, 0] [%n, %quarter] [1, 4]
      : memref<?x?xf32> to memref<?x?xf32, strided<[?, 4]>>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %quarter step %c1 {
      %x = memref.load %source[%i, %j] : memref<?x?xf32, strided<[?, 4]>>
      memref.store %x, %target[%i, %j] : memref<?x?xf32, strided<[?, 4]>>
    }
  }
  return
}

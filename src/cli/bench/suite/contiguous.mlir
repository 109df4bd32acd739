// Copies row by row.
func.func @contiguous(%from: memref<?x?xf32>, %to: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %to, %c0 : memref<?x?xf32>
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %x = memref.load %from[%i, %j] : memref<?x?xf32>
      memref.store %x, %to[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

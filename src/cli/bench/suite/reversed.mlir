// Reads from the last element to the first.
func.func @reversed(%from: memref<?x?xf32>, %to: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %to, %c0 : memref<?x?xf32>
  %last = arith.subi %n, %c1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %row = arith.subi %last, %i : index
      %column = arith.subi %last, %j : index
      %x = memref.load %from[%row, %column] : memref<?x?xf32>
      memref.store %x, %to[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

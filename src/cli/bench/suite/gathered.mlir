// Reads in a scattered order: a permutation, if the size is a power of two.
func.func @gathered(%from: memref<?x?xf32>, %to: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %odd = arith.constant 2654435761 : index
  %n = memref.dim %to, %c0 : memref<?x?xf32>
  %count = arith.muli %n, %n : index
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %n step %c1 {
      %start = arith.muli %i, %n : index
      %position = arith.addi %start, %j : index
      %hash = arith.muli %position, %odd : index
      %place = arith.remui %hash, %count : index
      %row = arith.divui %place, %n : index
      %column = arith.remui %place, %n : index
      %x = memref.load %from[%row, %column] : memref<?x?xf32>
      memref.store %x, %to[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

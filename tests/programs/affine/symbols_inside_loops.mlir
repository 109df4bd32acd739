// Values that are defined inside a loop, but are symbols all the same.
func.func @main() {
  %c0 = arith.constant 0 : index
  %n = arith.constant 3 : index
  affine.for %i = 0 to 1 {
    %square = arith.muli %n, %n : index
    %buffer = memref.alloc(%square) : memref<?xf32>
    %size = memref.dim %buffer, %c0 : memref<?xf32>
    %first = affine.apply affine_map<()[s] -> (s - 1)>()[%size]
    affine.for %j = %first to %size {
      vector.print %j : index // CHECK: 8
    }
    memref.dealloc %buffer : memref<?xf32>
  }
  return
}

// fault: 4 out of bounds
func.func @main() {
  %grid = memref.alloca() : memref<3x4xi32>
  %row = affine.vector_load %grid[0, 2] : memref<3x4xi32>, vector<3xi32>
  return
}

// fault: 5 out of bounds
func.func @main() {
  %line = memref.alloca() : memref<8xf32>
  affine.for %i = 0 to 8 {
    %left = affine.load %line[%i - 1] : memref<8xf32>
    affine.store %left, %line[%i] : memref<8xf32>
  }
  return
}

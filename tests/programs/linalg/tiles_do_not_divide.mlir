// fault: 6 shape mismatch
func.func @main() {
  %c5 = arith.constant 5 : index
  %plain = memref.alloca(%c5) : memref<?xf32>
  %tiles = memref.alloca() : memref<3x2xf32>
  linalg.pack %plain inner_dims_pos = [0] inner_tiles = [2] into %tiles
      : memref<?xf32> -> memref<3x2xf32>
  return
}

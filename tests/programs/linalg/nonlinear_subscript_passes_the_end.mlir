// fault: 5 out of bounds
func.func @main() {
  %short = memref.alloca() : memref<2xf32>
  %long = memref.alloca() : memref<4xf32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 3)>, affine_map<(i) -> (i)>],
                  iterator_types = ["parallel"]}
      ins(%short : memref<2xf32>) outs(%long : memref<4xf32>) {
  ^bb0(%value: f32, %old: f32):
    linalg.yield %value : f32
  }
  return
}

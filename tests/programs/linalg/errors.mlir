// expected-note@+1 {{the operand is defined here}}
func.func @inner_sizes(%a: memref<2x4xf32>, %b: memref<3x2xf32>, %c: memref<2x2xf32>) {
  // expected-error@+1 {{expected size 4 in dimension 0 of 'memref<3x2xf32>', found 3}}
  linalg.matmul ins(%a, %b : memref<2x4xf32>, memref<3x2xf32>) outs(%c : memref<2x2xf32>)
  return
}

// -----

func.func @window(%a: memref<4xf32>, %b: memref<3xf32>) {
  // expected-error@+1 {{runs from 0 to 4, but the size is 4}}
  linalg.conv_1d ins(%a, %b : memref<4xf32>, memref<3xf32>) outs(%b : memref<3xf32>)
  return
}

// -----

!t = memref<1x1x1xf32>
func.func @strides(%a: !t) {
  // expected-error@+1 {{'strides' must be 1 dense elements of i64}}
  linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>} ins(%a, %a : !t, !t) outs(%a : !t)
  return
}

// -----

func.func @operand_count(%a: memref<4xf32>) {
  // expected-error@+1 {{'linalg.add' takes 2 inputs and one output, found 1 and 1}}
  linalg.add ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @function_of_integers(%a: memref<4xi32>) {
  // expected-error@+1 {{cannot apply 'exp' to 'i32'}}
  linalg.exp ins(%a : memref<4xi32>) outs(%a : memref<4xi32>)
  return
}

// -----

func.func @fill_does_not_convert(%x: f64, %a: memref<4xf32>) {
  // expected-error@+1 {{expected a value of type 'f32'}}
  linalg.fill ins(%x : f64) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @loop_without_size(%a: memref<4xf32>) {
  // expected-error@+1 {{loop 1 has no size}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>],
                  iterator_types = ["parallel", "reduction"]} outs(%a : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @no_such_loop(%a: memref<4xindex>) {
  linalg.map outs(%a : memref<4xindex>) (%old: index) {
    %j = linalg.index 1 : index // expected-error {{there is no loop 1}}
    linalg.yield %j : index
  }
  return
}

// -----

!t = memref<2x2xf32>
#mn = affine_map<(m, n, k) -> (m, n)>
func.func @wrong_loop(%a: !t) {
  // expected-error@+1 {{indexing map 0 does not suit 'linalg.matmul'}}
  linalg.matmul indexing_maps = [#mn, #mn, #mn] ins(%a, %a : !t, !t) outs(%a : !t)
  return
}

// -----

func.func @no_permutation(%a: memref<2x2xf32>) {
  // expected-error@+1 {{'permutation' names dimension 1 twice}}
  linalg.transpose ins(%a : memref<2x2xf32>) outs(%a : memref<2x2xf32>) permutation = [1, 1]
  return
}

// -----

func.func @tensors_and_memrefs(%a: tensor<4xf32>, %b: memref<4xf32>) {
  // expected-error@+1 {{expected only memrefs or only tensors}}
  linalg.copy ins(%a : tensor<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @overhang(%a: tensor<5xf32>, %b: tensor<3x2xf32>) {
  // expected-error@+1 {{tiles of 2 do not divide size 5}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b
      : tensor<5xf32> -> tensor<3x2xf32>
  return
}

// -----

func.func @taps(%a: tensor<2x5x5x4xf32>, %b: tensor<6x6x4x2xf32>) {
  // expected-error@+1 {{the filter's height and width must be 3}}
  %r = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x5x5x4xf32>)
      outs(%b : tensor<6x6x4x2xf32>) -> tensor<6x6x4x2xf32>
  return
}

func.func @f(%v: vector<4xf32>) {
  // expected-error@+1 {{index 4 is outside dimension 0}}
  vector.extract %v[4] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error@+1 {{expected dimension 0 of 'vector<4xf32>' to be 1}}
  vector.broadcast %v : vector<4xf32> to vector<4x2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error@+1 {{position 8 is in neither}}
  vector.shuffle %v, %v [0, 8] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error@+1 {{a slice of size 2 at 3 is not inside}}
  vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error@+1 {{a row has 128 bits}}
  vector.bitcast %v : vector<4xf32> to vector<4xi8>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error@+1 {{expected the same number of elements}}
  vector.shape_cast %v : vector<4xf32> to vector<3x2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error@+1 {{expected a kind that combines 'f32', found 'xor'}}
  vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error@+1 {{expected every bound to be 0 if one is}}
  vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}

// -----

func.func @f(%v: vector<2x3xf32>) {
  // expected-error@+1 {{found a second 0}}
  vector.transpose %v, [0, 0] : vector<2x3xf32> to vector<2x2xf32>
  return
}

// -----

func.func @f(%v: vector<2x3xf32>) {
  // expected-error@+1 {{vector<3x2xf32>}}
  vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<2x3xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2xi1>) {
  // expected-error@+1 {{expected the mask to have type 'vector<4xi1>'}}
  vector.mask %m { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2xi1>) {
  // expected-error@+1 {{expected an op that can be masked, found 'arith.negf'}}
  vector.mask %m { arith.negf %v : vector<4xf32> } : vector<2xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error@+1 {{expected a last stride of 1}}
  vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error@+1 {{expected result 0 of the 'permutation_map' to be a dimension}}
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (0)>}
      : vector<4xf32>, memref<8xf32, strided<[2]>>
  return
}

// -----

func.func @f(%a: vector<4xf32>, %b: vector<3xf32>, %c: f32) {
  // expected-error@+1 {{expected loop 0 to have the same size}}
  vector.contract {
    indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = ["reduction"]
  } %a, %b, %c : vector<4xf32>, vector<3xf32> into f32
  return
}

// -----

// The shape of a mask follows from the masked op, so that op's own errors come first.
func.func @f(%a: vector<4x4xf32>, %c: f32, %m: vector<4xi1>) {
  vector.mask %m {
    // expected-error@+1 {{expected indexing map 0 to pick 2 distinct dimensions}}
    vector.contract {
      indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]
    } %a, %a, %c : vector<4x4xf32>, vector<4x4xf32> into f32
  } : vector<4xi1> -> f32
  return
}

func.func @product_of_indices(%m: memref<9xf32>) {
  affine.for %i = 0 to 3 {
    %square = arith.muli %i, %i : index // expected-note {{none of those}}
    %x = affine.load %m[%square] : memref<9xf32> // expected-error {{an affine dimension must be}}
  }
  return
}

// -----

func.func @index_as_a_symbol() {
  affine.for %i = 0 to 3 { // expected-note {{none of those}}
    affine.for %j = 0 to %i {} // expected-error {{an affine symbol must be}}
  }
  return
}

// -----

func.func @several_bounds(%n: index) {
  // expected-error@+1 {{expected 'min' before a map of several upper bounds}}
  affine.for %i = 0 to affine_map<()[n] -> (n, 8)>()[%n] {}
  return
}

// -----

func.func @too_few_operands(%n: index) {
  // expected-error@+1 {{expected 1 dimensions and 1 symbols, found 1 and 0}}
  %r = affine.apply affine_map<(i)[n] -> (i + n)>(%n)
  return
}

// -----

func.func @wrong_reduction(%x: i32) {
  // expected-error@+1 {{reduction 0 cannot combine values of type 'i32'}}
  %r = affine.parallel (%i) = (0) to (4) reduce ("addf") -> i32 {
    affine.yield %x : i32
  }
  return
}

// -----

func.func @wrong_lanes(%m: memref<8xf32>) {
  // expected-error@+1 {{expected a vector of 'f32'}}
  %v = affine.vector_load %m[0] : memref<8xf32>, vector<4xf64>
  return
}

// -----

func.func @too_many_digits(%n: index) {
  // expected-error@+1 {{expected 1 or 2 indices for a basis of 1 elements, found 3}}
  %r = affine.linearize_index [%n, %n, %n] by (4) : index
  return
}

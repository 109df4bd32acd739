// The result type of a subview must carry its offset.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.subview %a[1, 0] [2, 6] [1, 1] : memref<4x6xf32> to memref<2x6xf32> // expected-error {{the result of 'memref.subview' must be 'memref<2x6xf32, strided<[6, 1], offset: 6>>'}}
  return
}

// -----

// A subview that is out of bounds by its constants alone.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.subview %a[3, 0] [2, 6] [1, 1] : memref<4x6xf32> to memref<2x6xf32, strided<[6, 1], offset: 18>> // expected-error {{the slice reaches index 4 in dimension 0 of size 4}}
  return
}

// -----

// Only unit dimensions can be dropped.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.subview %a[0, 0] [2, 6] [1, 1] : memref<4x6xf32> to memref<6xf32, strided<[1]>> // expected-error {{the result of 'memref.subview' must be 'memref<2x6xf32, strided<[6, 1]>>'}}
  return
}

// -----

// A dynamic step cannot give a static stride.
func.func @main() {
  %c2 = arith.constant 2 : index
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.subview %a[0, 0] [2, 6] [%c2, 1] : memref<4x6xf32> to memref<2x6xf32, strided<[6, 1]>> // expected-error {{the result of 'memref.subview' must be 'memref<2x6xf32, strided<[?, 1]>>'}}
  return
}

// -----

// The offset of a reinterpret_cast must match its result type.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.reinterpret_cast %a to offset: [1], sizes: [4], strides: [1] : memref<4x6xf32> to memref<4xf32> // expected-error {{the result of 'memref.reinterpret_cast' must be 'memref<4xf32, strided<[1], offset: 1>>'}}
  return
}

// -----

// reinterpret_cast cannot change the element type.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.reinterpret_cast %a to offset: [0], sizes: [4], strides: [1] : memref<4x6xf32> to memref<4xi32> // expected-error {{expected the same element type in 'memref<4x6xf32>' and 'memref<4xi32>'}}
  return
}

// -----

// Rows with gaps between them cannot be collapsed.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %s = memref.subview %a[0, 0] [4, 3] [1, 1] : memref<4x6xf32> to memref<4x3xf32, strided<[6, 1]>>
  %0 = memref.collapse_shape %s [[0, 1]] : memref<4x3xf32, strided<[6, 1]>> into memref<12xf32, strided<[1]>> // expected-error {{cannot collapse dimensions that are not contiguous: expected stride 3 in dimension 0 of 'memref<4x3xf32, strided<[6, 1]>>'}}
  return
}

// -----

// expand_shape must keep the number of elements.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.expand_shape %a [[0], [1, 2]] output_shape [4, 2, 4] : memref<4x6xf32> into memref<4x2x4xf32> // expected-error {{group 1 of 'memref<4x2x4xf32>' has size 8}}
  return
}

// -----

// view takes a one-dimensional i8 buffer.
func.func @main() {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.view %a[%c0][] : memref<4x6xf32> to memref<4xf32> // expected-error {{expected a buffer of i8 with one dimension}}
  return
}

// -----

// transpose takes a permutation.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.transpose %a (i, j) -> (i, i) : memref<4x6xf32> to memref<4x4xf32, strided<[6, 6]>> // expected-error {{expected a permutation of the 2 dimensions of 'memref<4x6xf32>'}}
  return
}

// -----

// cast cannot change a static size.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.cast %a : memref<4x6xf32> to memref<6x4xf32> // expected-error {{expected the same size of dimension 0 in 'memref<4x6xf32>' and 'memref<6x4xf32>'}}
  return
}

// -----

// extract_strided_metadata gives one size and one stride per dimension.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %b, %o, %n, %s = memref.extract_strided_metadata %a : memref<4x6xf32> -> memref<f32>, index, index, index // expected-error {{expected a base buffer, an offset, and a size and a stride for each dimension: 'memref<f32>, index, index, index, index, index'}}
  return
}

// -----

// The aligned pointer is an index.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.extract_aligned_pointer_as_index %a : memref<4x6xf32> -> i64 // expected-error {{result 'aligned_pointer' of 'memref.extract_aligned_pointer_as_index' must be index}}
  return
}

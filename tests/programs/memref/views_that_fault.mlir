// A backward slice that runs past the first element.
!any = memref<?xi32, strided<[?], offset: ?>>
func.func @main() {
  %c-1 = arith.constant -1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloc() : memref<8xi32>
  // fault: @+1 out of bounds
  %v = memref.subview %a[%c2] [%c4] [%c-1] : memref<8xi32> to !any
  return
}
// -----
// A slice that starts before the first element.
!any = memref<?xi32, strided<[?], offset: ?>>
func.func @main() {
  %c-1 = arith.constant -1 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloc() : memref<8xi32>
  // fault: @+1 out of bounds
  %v = memref.subview %a[%c-1] [%c2] [%c1] : memref<8xi32> to !any
  return
}
// -----
// An empty slice may start at the end, but no further.
!any = memref<?xi32, strided<[?], offset: ?>>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %a = memref.alloc() : memref<8xi32>
  // fault: @+1 out of bounds
  %v = memref.subview %a[%c9] [%c0] [%c1] : memref<8xi32> to !any
  return
}
// -----
// Four steps of 2^62 wrap round to the start.
!any = memref<?xi32, strided<[?], offset: ?>>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c4611686018427387904 = arith.constant 4611686018427387904 : index
  %a = memref.alloc() : memref<8xi32>
  // fault: @+1 out of bounds
  %v = memref.subview %a[%c0] [%c5] [%c4611686018427387904] : memref<8xi32> to !any
  return
}
// -----
// A slice of negative size.
!any = memref<?xi32, strided<[?], offset: ?>>
func.func @main() {
  %c-1 = arith.constant -1 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloc() : memref<8xi32>
  // fault: @+1 negative size
  %v = memref.subview %a[%c4] [%c-1] [%c1] : memref<8xi32> to !any
  return
}
// -----
// A reinterpreted view of negative size.
!any = memref<?xi32, strided<[?], offset: ?>>
func.func @main() {
  %c-3 = arith.constant -3 : index
  %a = memref.alloc() : memref<8xi32>
  // fault: @+1 negative size
  %v = memref.reinterpret_cast %a to offset: [0], sizes: [%c-3], strides: [1] : memref<8xi32> to !any
  return
}
// -----
// The base buffer of an empty allocation has no element.
func.func @main() {
  %c0 = arith.constant 0 : index
  %a = memref.alloc(%c0) : memref<?xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %a : memref<?xi32> -> memref<i32>, index, index, index
  // fault: @+1 out of bounds
  %x = memref.load %base[] : memref<i32>
  vector.print %x : i32
  return
}
// -----
// Sixteen bytes from byte 20 of 32.
func.func @main() {
  %c20 = arith.constant 20 : index
  %a = memref.alloc() : memref<32xi8>
  // fault: @+1 out of bounds
  %v = memref.view %a[%c20][] : memref<32xi8> to memref<4xf32>
  return
}
// -----
// The size of this view in bytes wraps to 0.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c4611686018427387904 = arith.constant 4611686018427387904 : index
  %a = memref.alloc() : memref<32xi8>
  // fault: @+1 out of bounds
  %v = memref.view %a[%c0][%c4611686018427387904] : memref<32xi8> to memref<?xf32>
  return
}
// -----
// The size is not the one that the cast promises.
func.func @main() {
  %c3 = arith.constant 3 : index
  %a = memref.alloc(%c3) : memref<?xi32>
  // fault: @+1 cast
  %v = memref.cast %a : memref<?xi32> to memref<4xi32>
  return
}
// -----
// The stride is not the one that the cast promises.
!any = memref<?xi32, strided<[?], offset: ?>>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloc() : memref<8xi32>
  %v = memref.subview %a[%c0] [%c4] [%c2] : memref<8xi32> to !any
  // fault: @+1 cast
  %w = memref.cast %v : !any to memref<?xi32>
  return
}
// -----
// The rows of this window turn out to have gaps between them.
!any = memref<?x?xi32, strided<[?, ?], offset: ?>>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %a = memref.alloc(%c4, %c4) : memref<?x?xi32>
  %v = memref.subview %a[%c0, %c0] [%c2, %c2] [%c1, %c1] : memref<?x?xi32> to !any
  // fault: @+1 shape mismatch
  %flat = memref.collapse_shape %v [[0, 1]] : !any into memref<?xi32, strided<[?], offset: ?>>
  return
}
// -----
// Two negative sizes have the right product.
func.func @main() {
  %c-4 = arith.constant -4 : index
  %c-2 = arith.constant -2 : index
  %c8 = arith.constant 8 : index
  %a = memref.alloc(%c8) : memref<?xi32>
  // fault: @+1 negative size
  %v = memref.expand_shape %a [[0, 1]] output_shape [%c-2, %c-4] : memref<?xi32> into memref<?x?xi32>
  return
}
// -----
// The product of these sizes wraps to 0.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c4294967296 = arith.constant 4294967296 : index
  %a = memref.alloc(%c0) : memref<?xi32>
  // fault: @+1 shape mismatch
  %v = memref.expand_shape %a [[0, 1]] output_shape [%c4294967296, %c4294967296] : memref<?xi32> into memref<?x?xi32>
  return
}
// -----
// A reshape must keep the number of elements.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %a = memref.alloc() : memref<8xi32>
  %shape = memref.alloca() : memref<1xindex>
  memref.store %c9, %shape[%c0] : memref<1xindex>
  // fault: @+1 shape mismatch
  %v = memref.reshape %a(%shape) : (memref<8xi32>, memref<1xindex>) -> memref<?xi32>
  return
}
// -----
// A memref of rank 1 has no dimension 1.
func.func @main() {
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<8xi32>
  %u = memref.cast %a : memref<8xi32> to memref<*xi32>
  // fault: @+1 out of bounds
  %n = memref.dim %u, %c1 : memref<*xi32>
  vector.print %n : index
  return
}

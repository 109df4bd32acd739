func.func @f(%m: memref<4x6xf32>) {
  // expected-error@+1 {{memref<2x6xf32, strided<[6, 1], offset: 6>>}}
  %v = memref.subview %m[1, 0] [2, 6] [1, 1] : memref<4x6xf32> to memref<2x6xf32>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>) {
  // expected-error@+1 {{memref<4xf32, strided<[6], offset: 2>>}}
  %v = memref.subview %m[0, 2] [4, 1] [1, 1] : memref<4x6xf32> to memref<4xf32>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>) {
  // expected-note@+2 {{only dimensions of size 1 can be dropped}}
  // expected-error@+1 {{memref<2x6xf32, strided<[6, 1]>>}}
  %v = memref.subview %m[0, 0] [2, 6] [1, 1] : memref<4x6xf32> to memref<6xf32>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>) {
  // expected-error@+1 {{the slice reaches index 6 in dimension 1 of size 6}}
  %v = memref.subview %m[0, 0] [4, 4] [1, 2] : memref<4x6xf32> to memref<4x4xf32, strided<[6, 2]>>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>) {
  // expected-error@+1 {{expected 2 entries in 'offsets', found 1}}
  %v = memref.subview %m[0] [4] [1] : memref<4x6xf32> to memref<4xf32>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>) {
  // expected-error@+1 {{memref<4xf32, strided<[2], offset: 1>>}}
  %v = memref.reinterpret_cast %m to offset: [1], sizes: [4], strides: [2] : memref<4x6xf32> to memref<4xf32>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>) {
  // expected-error@+1 {{memref<6x4xf32, strided<[1, 6]>>}}
  %v = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32>
  return
}
// -----
func.func @f(%m: memref<6xf32, strided<[2]>>) {
  // expected-error@+1 {{memref<2x3xf32, strided<[6, 2]>>}}
  %v = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[2]>> into memref<2x3xf32>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>) {
  // expected-error@+1 {{group 0 of 'memref<4x6xf32>' has size 24}}
  %v = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<25xf32>
  return
}
// -----
func.func @f(%m: memref<4x3xf32, strided<[6, 1]>>) {
  // expected-error@+1 {{expected stride 3 in dimension 0}}
  %v = memref.collapse_shape %m [[0, 1]] : memref<4x3xf32, strided<[6, 1]>> into memref<12xf32, strided<[1]>>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>) {
  // expected-note@+2 {{memref.reinterpret_cast changes a layout}}
  // expected-error@+1 {{expected the same offset and strides}}
  %v = memref.cast %m : memref<4x6xf32> to memref<4x6xf32, strided<[8, 1]>>
  return
}
// -----
func.func @f(%m: memref<4x6xf32>) {
  // expected-note@+2 {{memref.memory_space_cast}}
  // expected-error@+1 {{expected the same memory space}}
  %v = memref.cast %m : memref<4x6xf32> to memref<4x6xf32, 1>
  return
}
// -----
func.func @f() {
  // expected-note@+2 {{memref.reinterpret_cast %flat to offset: [2], sizes: [4, 6], strides: [8, 1] : memref<32xf32> to}}
  // expected-error@+1 {{can only allocate a layout that is provably the identity}}
  %a = memref.alloc() : memref<4x6xf32, strided<[8, 1], offset: 2>>
  return
}
// -----
func.func @f() {
  // expected-note@+2 {{affine.apply}}
  // expected-error@+1 {{can only allocate a layout that is provably the identity}}
  %a = memref.alloca() : memref<16xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
  return
}
// -----
func.func @f(%n: index) {
  // expected-error@+1 {{expected 2 size operands, one for each '?'}}
  %a = memref.alloc(%n) : memref<?x?xf32>
  return
}
// -----
func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error@+1 {{expected an integer for 'addi', found 'f32'}}
  %old = memref.atomic_rmw addi %x, %m[] : (f32, memref<f32>) -> f32
  return
}
// -----
func.func @f() {
  // expected-error@+1 {{no memref.global named '@nowhere'}}
  %g = memref.get_global @nowhere : memref<f32>
  return
}
// -----
// expected-error@+1 {{expected a memref of static shape}}
memref.global @g : memref<?xf32>

// -----

func.func @effect_behind_a_region(%m: memref<f32>, %other: memref<4xf32>) {
  %old = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%current: f32):
    // expected-error @+1 {{has an effect}}
    linalg.fill ins(%current : f32) outs(%other : memref<4xf32>)
    memref.atomic_yield %current : f32
  }
  return
}

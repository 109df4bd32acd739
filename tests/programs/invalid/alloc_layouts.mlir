// A layout with a symbolic row stride and an offset: how much to allocate is ambiguous.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %c1.0_f32 = arith.constant 1.0 : f32
  %0 = memref.alloc()[%c64] : memref<32x64xf32, affine_map<(i, j)[M] -> (32 + M * i + j)>> // expected-error {{can only allocate a layout that is provably the identity}}
  memref.store %c1.0_f32, %0[%c1, %c1] : memref<32x64xf32, affine_map<(i, j)[M] -> (32 + M * i + j)>>
  %got1 = memref.load %0[%c1, %c1] : memref<32x64xf32, affine_map<(i, j)[M] -> (32 + M * i + j)>>
  vector.print %got1 : f32
  return
}

// -----

// Padded rows.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c1.0_f32 = arith.constant 1.0 : f32
  %0 = memref.alloc() : memref<4x6xf32, strided<[8, 1]>> // expected-error {{can only allocate a layout that is provably the identity}}
  memref.store %c1.0_f32, %0[%c1, %c1] : memref<4x6xf32, strided<[8, 1]>>
  %got1 = memref.load %0[%c1, %c1] : memref<4x6xf32, strided<[8, 1]>>
  vector.print %got1 : f32
  return
}

// -----

// Column-major order.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c1.0_f32 = arith.constant 1.0 : f32
  %0 = memref.alloc() : memref<4x6xf32, strided<[1, 4]>> // expected-error {{can only allocate a layout that is provably the identity}}
  memref.store %c1.0_f32, %0[%c1, %c1] : memref<4x6xf32, strided<[1, 4]>>
  %got1 = memref.load %0[%c1, %c1] : memref<4x6xf32, strided<[1, 4]>>
  vector.print %got1 : f32
  return
}

// -----

// A permutation map.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c1.0_f32 = arith.constant 1.0 : f32
  %0 = memref.alloc() : memref<4x6xf32, affine_map<(i, j) -> (j, i)>> // expected-error {{can only allocate a layout that is provably the identity}}
  memref.store %c1.0_f32, %0[%c1, %c1] : memref<4x6xf32, affine_map<(i, j) -> (j, i)>>
  %got1 = memref.load %0[%c1, %c1] : memref<4x6xf32, affine_map<(i, j) -> (j, i)>>
  vector.print %got1 : f32
  return
}

// -----

// A non-zero static offset.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c1.0_f32 = arith.constant 1.0 : f32
  %0 = memref.alloc() : memref<8xf32, strided<[1], offset: 2>> // expected-error {{can only allocate a layout that is provably the identity}}
  memref.store %c1.0_f32, %0[%c1] : memref<8xf32, strided<[1], offset: 2>>
  %got1 = memref.load %0[%c1] : memref<8xf32, strided<[1], offset: 2>>
  vector.print %got1 : f32
  return
}

// -----

// A dynamic offset is not provably zero.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1.0_f32 = arith.constant 1.0 : f32
  %0 = memref.alloc()[%c0] : memref<8xf32, strided<[1], offset: ?>> // expected-error {{can only allocate a layout that is provably the identity}}
  memref.store %c1.0_f32, %0[%c1] : memref<8xf32, strided<[1], offset: ?>>
  %got1 = memref.load %0[%c1] : memref<8xf32, strided<[1], offset: ?>>
  vector.print %got1 : f32
  return
}

// -----

// A dynamic stride is not provably the row length.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %c1.0_f32 = arith.constant 1.0 : f32
  %0 = memref.alloc(%c4, %c6)[%c6] : memref<?x?xf32, strided<[?, 1]>> // expected-error {{can only allocate a layout that is provably the identity}}
  memref.store %c1.0_f32, %0[%c1, %c1] : memref<?x?xf32, strided<[?, 1]>>
  %got1 = memref.load %0[%c1, %c1] : memref<?x?xf32, strided<[?, 1]>>
  vector.print %got1 : f32
  return
}

// -----

// A tiled layout, which is not strided at all.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c1.0_f32 = arith.constant 1.0 : f32
  %0 = memref.alloc() : memref<16xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>> // expected-error {{can only allocate a layout that is provably the identity}}
  memref.store %c1.0_f32, %0[%c1] : memref<16xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
  %got1 = memref.load %0[%c1] : memref<16xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
  vector.print %got1 : f32
  return
}

// -----

// The same rule holds for alloca.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c1.0_f32 = arith.constant 1.0 : f32
  %0 = memref.alloca() : memref<4xf32, strided<[2]>> // expected-error {{can only allocate a layout that is provably the identity}}
  memref.store %c1.0_f32, %0[%c1] : memref<4xf32, strided<[2]>>
  %got1 = memref.load %0[%c1] : memref<4xf32, strided<[2]>>
  vector.print %got1 : f32
  return
}

// -----

// It also holds in a function that is never called.
func.func @unused() {
  %c1 = arith.constant 1 : index
  %c1.0_f32 = arith.constant 1.0 : f32
  %0 = memref.alloca() : memref<4xf32, strided<[-1], offset: 3>> // expected-error {{can only allocate a layout that is provably the identity}}
  memref.store %c1.0_f32, %0[%c1] : memref<4xf32, strided<[-1], offset: 3>>
  %got1 = memref.load %0[%c1] : memref<4xf32, strided<[-1], offset: 3>>
  vector.print %got1 : f32
  return
}

func.func @main() {
  return
}

// One operand is needed for each dynamic size.
func.func @main() {
  %c4 = arith.constant 4 : index
  %0 = memref.alloc(%c4) : memref<?x?xf32> // expected-error {{}}
  return
}

// -----

// An alignment is a power of two.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.assume_alignment %a, 24 : memref<4x6xf32> // expected-error {{}}
  return
}

// -----

// One index is needed for each dimension.
func.func @main() {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.load %a[%c0] : memref<4x6xf32> // expected-error {{}}
  return
}

// -----

// An index operand has type index.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.load %a[%c0, %c1_i32] : memref<4x6xf32> // expected-error {{}}
  return
}

// -----

// The stored value has the element type.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1.0_f64 = arith.constant 1.0 : f64
  %a = memref.alloc() : memref<4x6xf32>
  memref.store %c1.0_f64, %a[%c0, %c0] : memref<4x6xf32> // expected-error {{}}
  return
}

// -----

// A copy between different static shapes.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %b = memref.alloc() : memref<6x4xf32>
  memref.copy %a, %b : memref<4x6xf32> to memref<6x4xf32> // expected-error {{}}
  return
}

// -----

// realloc takes one-dimensional buffers.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.realloc %a : memref<4x6xf32> to memref<8x6xf32> // expected-error {{}}
  return
}

// -----

// get_global must repeat the type of the global.
memref.global @g : memref<2xi32> = dense<1>

func.func @main() {
  %0 = memref.get_global @g : memref<3xi32> // expected-error {{}}
  return
}

// -----

// An initial value with too few elements.
memref.global @g : memref<3xi32> = dense<[1, 2]> // expected-error {{}}

func.func @main() {
  return
}

// -----

// to_ptr cannot change the memory space.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = ptr.to_ptr %a : memref<4x6xf32> -> !ptr.ptr<#ptr.generic_space> // expected-error {{}}
  return
}

// -----

// A pointer offset is an integer.
func.func @main() {
  %c1.0_f32 = arith.constant 1.0 : f32
  %p = ptr.constant #ptr.null : !ptr.ptr<#ptr.generic_space>
  %0 = ptr.ptr_add %p, %c1.0_f32 : !ptr.ptr<#ptr.generic_space>, f32 // expected-error {{}}
  return
}

// One operand is needed for each dynamic size.
func.func @main() {
  %c4 = arith.constant 4 : index
  %0 = memref.alloc(%c4) : memref<?x?xf32> // expected-error {{expected 2 size operands, one for each '?' in 'memref<?x?xf32>'}}
  return
}

// -----

// An alignment is a power of two.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.assume_alignment %a, 24 : memref<4x6xf32> // expected-error {{'alignment' must be a positive power of two}}
  return
}

// -----

// One index is needed for each dimension.
func.func @main() {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.load %a[%c0] : memref<4x6xf32> // expected-error {{expected 2 indices}}
  return
}

// -----

// An index operand has type index.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.load %a[%c0, %c1_i32] : memref<4x6xf32> // expected-error {{%c1_i32 is used as 'index'}}
  return
}

// -----

// The stored value has the element type.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1.0_f64 = arith.constant 1.0 : f64
  %a = memref.alloc() : memref<4x6xf32>
  memref.store %c1.0_f64, %a[%c0, %c0] : memref<4x6xf32> // expected-error {{%c1.0_f64 is used as 'f32'}}
  return
}

// -----

// A copy between different static shapes.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %b = memref.alloc() : memref<6x4xf32>
  memref.copy %a, %b : memref<4x6xf32> to memref<6x4xf32> // expected-error {{expected the same size of dimension 0 in 'memref<4x6xf32>' and 'memref<6x4xf32>'}}
  return
}

// -----

// realloc takes one-dimensional buffers.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = memref.realloc %a : memref<4x6xf32> to memref<8x6xf32> // expected-error {{expected a memref of one dimension}}
  return
}

// -----

// get_global must repeat the type of the global.
memref.global @g : memref<2xi32> = dense<1>

func.func @main() {
  %0 = memref.get_global @g : memref<3xi32> // expected-error {{the result of 'memref.get_global' must be 'memref<2xi32>'}}
  return
}

// -----

// An initial value with too few elements.
memref.global @g : memref<3xi32> = dense<[1, 2]> // expected-error {{these elements have the shape 2}}

func.func @main() {
  return
}

// -----

// to_ptr cannot change the memory space.
func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  %0 = ptr.to_ptr %a : memref<4x6xf32> -> !ptr.ptr<#ptr.generic_space> // expected-error {{expected the same memory space in 'memref<4x6xf32>' and '!ptr.ptr<#ptr.generic_space>'}}
  return
}

// -----

// A pointer offset is an integer.
func.func @main() {
  %c1.0_f32 = arith.constant 1.0 : f32
  %p = ptr.constant #ptr.null : !ptr.ptr<#ptr.generic_space>
  %0 = ptr.ptr_add %p, %c1.0_f32 : !ptr.ptr<#ptr.generic_space>, f32 // expected-error {{operand 'offset' of 'ptr.ptr_add' must be a signless integer or index, or a vector or ranked tensor of them}}
  return
}

// A value that was never defined.
func.func @main() {
  vector.print %missing : i32 // expected-error {{%missing is not defined here}}
  return
}

// -----

// A name defined twice.
func.func @main() {
  %x = arith.constant 1 : i32
  %x = arith.constant 2 : i32 // expected-error {{%x is defined twice}}
  return
}

// -----

// A value used outside the region that defines it.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %c4 step %c1 {
    %x = arith.addi %i, %i : index
  }
  vector.print %x : index // expected-error {{%x is not defined here}}
  return
}

// -----

// A definition that does not dominate its use.
func.func @main() {
  %true = arith.constant true
  cf.cond_br %true, ^left, ^join
^left:
  %x = arith.constant 1 : i32
  cf.br ^join
^join:
  vector.print %x : i32 // expected-error {{operand 0 of 'vector.print' is not defined on every path to here: its definition does not dominate it}}
  return
}

// -----

// A branch with too few operands.
func.func @main() {
  cf.br ^next // expected-error {{expected 1 branch operand (i32)}}
^next(%x: i32):
  return
}

// -----

// A call to a function that is not declared.
func.func @main() {
  func.call @nowhere() : () -> () // expected-error {{no func.func named '@nowhere' is declared in this module}}
  return
}

// -----

// A static memref passed for a dynamic one without a cast.
func.func @f(%m: memref<?x?xf32>) {
  return
}

func.func @main() {
  %a = memref.alloc() : memref<4x6xf32>
  func.call @f(%a) : (memref<4x6xf32>) -> () // expected-error {{argument 0 must be 'memref<?x?xf32>'}}
  return
}

// -----

// A return of the wrong type.
func.func @f() -> i32 {
  %c1_i64 = arith.constant 1 : i64
  return %c1_i64 : i64 // expected-error {{returned value 0 must be 'i32'}}
}

func.func @main() {
  return
}

// -----

// An scf.if with a result needs an else.
func.func @main() {
  %c1_i32 = arith.constant 1 : i32
  %true = arith.constant true
  %0 = scf.if %true -> i32 { // expected-error {{'scf.if' has results, so it needs an 'else' region}}
    scf.yield %c1_i32 : i32
  }
  return
}

// -----

// A product of two dimensions is not affine.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = affine.apply affine_map<(i, j) -> (i * j)>(%c1, %c2) // expected-error {{this product is not affine: both factors have dimensions}}
  return
}

// -----

// A constant that does not fit its type.
func.func @main() {
  %0 = arith.constant 256 : i8 // expected-error {{this integer does not fit in 'i8'}}
  return
}

// -----

// An integer literal for a float type.
func.func @main() {
  %0 = arith.constant 1 : f32 // expected-error {{a constant of type 'f32' needs a decimal point, as in 1.0}}
  return
}

// -----

// A misspelt op.
func.func @main() {
  %0 = memref.allocate() : memref<4xf32> // expected-error {{unknown op 'memref.allocate'}}
  return
}

// -----

// A type that is never closed.
func.func @main() {
  %0 = memref.alloc() : memref<4xf32 // expected-error {{expected '>'}}
  return
}

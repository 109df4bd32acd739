func.func @main() {
  // expected-error @+1 {{expected a signless integer such as 'i8', found 'ui8'}}
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{the value has the type 'i64', but the result 'i32'}}
  %0 = "arith.constant"() <{value = 1}> : () -> i32
  return
}

// -----

func.func @main(%x: i32) {
  // expected-error @+1 {{expected a result wider than 'i32', found 'i16'}}
  %0 = arith.extsi %x : i32 to i16
  return
}

// -----

func.func @main(%x: f16) {
  // expected-error @+1 {{expected a result narrower than 'f16', found 'bf16'}}
  %0 = arith.truncf %x : f16 to bf16
  return
}

// -----

func.func @main(%x: f32) {
  // expected-error @+1 {{expected a result as wide as 'f32', found 'i64'}}
  %0 = arith.bitcast %x : f32 to i64
  return
}

// -----

func.func @main(%x: i32) {
  // expected-error @+1 {{expected a cast between index and an integer}}
  %0 = arith.index_cast %x : i32 to i64
  return
}

// -----

func.func @main(%x: memref<2xi32>) {
  // expected-error @+1 {{expected the same shape in 'memref<2xi32>' and 'memref<3xf32>'}}
  %0 = arith.bitcast %x : memref<2xi32> to memref<3xf32>
  return
}

func.func @main() {
  // expected-error @+1 {{expected a real and an imaginary part, found 1}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{expected a number of type 'f32'}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}

// -----

func.func @main(%z: complex<f32>) {
  // expected-error @+1 {{'complex<f32>' has 64 bits, but 'i32' has 32}}
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}

// -----

func.func @main(%z: complex<i32>) {
  // expected-error @+1 {{a complex number of floats}}
  %0 = complex.neg %z : complex<i32>
  return
}

func.func @main() {
  // expected-error @+1 {{no func.func named '@absent'}}
  call @absent() : () -> ()
  return
}

// -----

// expected-note @+1 {{'@f' is declared here as '(i32) -> ()'}}
func.func private @f(i32)

func.func @main(%x: f32) {
  // expected-error @+1 {{argument}}
  call @f(%x) : (f32) -> ()
  return
}

// -----

// expected-note @+1 {{declared here}}
func.func @main() -> i32 {
  // expected-error @+1 {{returned value}}
  return
}

// -----

// expected-note @+1 {{declared here}}
func.func @main() {
  // expected-error @+1 {{'@main' has the type '() -> ()', not '() -> i32'}}
  %f = constant @main : () -> i32
  return
}

// -----

func.func private @f(vector<4xf32>)

func.func @main() {
  %v = arith.constant dense<1.0> : vector<4xf32>
  // expected-error @+1 {{unsupported: 'vector<4xf32>' cannot pass to or from C by value}}
  call @f(%v) : (vector<4xf32>) -> ()
  return
}

// -----

// expected-error @+1 {{write 'func.func private @external'}}
func.func @external(i32)

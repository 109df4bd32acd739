func.func @main(%x: vector<2xf32>, %n: i32) {
  // expected-error @+1 {{expected 'vector<2xf32>' and 'i32' to have the same shape}}
  %0 = math.fpowi %x, %n : vector<2xf32>, i32
  return
}

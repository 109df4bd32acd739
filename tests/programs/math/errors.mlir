func.func @main(%x: vector<2xf32>, %n: i32) {
  // expected-error @+1 {{expected the same shape in 'vector<2xf32>' and 'i32'}}
  %0 = math.fpowi %x, %n : vector<2xf32>, i32
  return
}

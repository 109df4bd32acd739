func.func @main(%m: memref<4xf32>) {
  // expected-error@+1 {{found a number; give it a name with 'arith.constant'}}
  %x = memref.load %m[0] : memref<4xf32>
  return
}

// -----

func.func @main(%x: f32) {
  // expected-error@+1 {{found a number; give it a name with 'arith.constant'}}
  %y = arith.addf %x, 1.5 : f32
  return
}

// flags: -e gcd --entry-point-result=i32
// Euclid's algorithm: scf.condition swaps its operands and adds one of another type.
// The entry point's result comes last. (Through a pipe upstream's overtakes the buffered prints.)

func.func @gcd() -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c462_i32 = arith.constant 462 : i32
  %c1071_i32 = arith.constant 1071 : i32
  %r:3 = scf.while (%x = %c1071_i32, %y = %c462_i32) : (i32, i32) -> (i32, i32, f32) {
    %more = arith.cmpi ne, %y, %c0_i32 : i32
    %f = arith.sitofp %x : i32 to f32
    scf.condition(%more) %y, %x, %f : i32, i32, f32
  } do {
  ^bb0(%y: i32, %x: i32, %f: f32):
    vector.print %f : f32
    %rest = arith.remui %x, %y : i32
    scf.yield %y, %rest : i32, i32
  }
  vector.print %r#0 : i32
  return %r#1 : i32
}

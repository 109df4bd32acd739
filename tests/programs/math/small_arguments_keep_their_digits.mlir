// log(1 + x) and exp(x) - 1 would lose most of these digits to the rounding of 1 + x.
func.func @main() {
  %x = arith.constant 1.0e-5 : f32
  %log = math.log1p %x : f32
  vector.print %log : f32  // CHECK: 9.99995e-06
  %y = arith.constant 1.0e-7 : f32
  %exp = math.expm1 %y : f32
  vector.print %exp : f32  // CHECK-NEXT: 1e-07
  return
}

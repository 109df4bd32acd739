// Each elementary function, at one ordinary point.
func.func @main() {
  %c0.75_f64 = arith.constant 0.75 : f64
  %c2.0_f64 = arith.constant 2.0 : f64
  %c2.0_f32 = arith.constant 2.0 : f32
  %c2.0_f16 = arith.constant 2.0 : f16

  %0 = math.sqrt %c0.75_f64 : f64
  vector.print %0 : f64  // CHECK: 0.866025
  %1 = math.rsqrt %c0.75_f64 : f64
  vector.print %1 : f64  // CHECK-NEXT: 1.1547
  %2 = math.cbrt %c0.75_f64 : f64
  vector.print %2 : f64  // CHECK-NEXT: 0.90856
  %3 = math.exp %c0.75_f64 : f64
  vector.print %3 : f64  // CHECK-NEXT: 2.117
  %4 = math.exp2 %c0.75_f64 : f64
  vector.print %4 : f64  // CHECK-NEXT: 1.68179
  %5 = math.expm1 %c0.75_f64 : f64
  vector.print %5 : f64  // CHECK-NEXT: 1.117
  %6 = math.log %c0.75_f64 : f64
  vector.print %6 : f64  // CHECK-NEXT: -0.287682
  %7 = math.log10 %c0.75_f64 : f64
  vector.print %7 : f64  // CHECK-NEXT: -0.124939
  %8 = math.log1p %c0.75_f64 : f64
  vector.print %8 : f64  // CHECK-NEXT: 0.559616
  %9 = math.log2 %c0.75_f64 : f64
  vector.print %9 : f64  // CHECK-NEXT: -0.415037
  %10 = math.erf %c0.75_f64 : f64
  vector.print %10 : f64  // CHECK-NEXT: 0.711156
  %11 = math.erfc %c0.75_f64 : f64
  vector.print %11 : f64  // CHECK-NEXT: 0.288844
  %12 = math.sin %c0.75_f64 : f64
  vector.print %12 : f64  // CHECK-NEXT: 0.681639
  %13 = math.cos %c0.75_f64 : f64
  vector.print %13 : f64  // CHECK-NEXT: 0.731689
  %14 = math.tan %c0.75_f64 : f64
  vector.print %14 : f64  // CHECK-NEXT: 0.931596
  %15 = math.asin %c0.75_f64 : f64
  vector.print %15 : f64  // CHECK-NEXT: 0.848062
  %16 = math.acos %c0.75_f64 : f64
  vector.print %16 : f64  // CHECK-NEXT: 0.722734
  %17 = math.atan %c0.75_f64 : f64
  vector.print %17 : f64  // CHECK-NEXT: 0.643501
  %18 = math.sinh %c0.75_f64 : f64
  vector.print %18 : f64  // CHECK-NEXT: 0.822317
  %19 = math.cosh %c0.75_f64 : f64
  vector.print %19 : f64  // CHECK-NEXT: 1.29468
  %20 = math.tanh %c0.75_f64 : f64
  vector.print %20 : f64  // CHECK-NEXT: 0.635149
  %21 = math.asinh %c0.75_f64 : f64
  vector.print %21 : f64  // CHECK-NEXT: 0.693147
  %22 = math.atanh %c0.75_f64 : f64
  vector.print %22 : f64  // CHECK-NEXT: 0.972955
  %23 = math.acosh %c2.0_f64 : f64
  vector.print %23 : f64  // CHECK-NEXT: 1.31696
  %24 = math.powf %c0.75_f64, %c2.0_f64 : f64
  vector.print %24 : f64  // CHECK-NEXT: 0.5625
  %25 = math.atan2 %c0.75_f64, %c2.0_f64 : f64
  vector.print %25 : f64  // CHECK-NEXT: 0.358771
  %26, %27 = math.sincos %c2.0_f32 : f32
  vector.print %26 : f32  // CHECK-NEXT: 0.909297
  vector.print %27 : f32  // CHECK-NEXT: -0.416147
  %28 = math.exp %c2.0_f16 : f16
  %29 = arith.extf %28 : f16 to f32
  vector.print %29 : f32  // CHECK-NEXT: 7.39062
  return
}

// The ops that have one right answer.
func.func @main() {
  %c-2.5_f32 = arith.constant -2.5 : f32
  %c3.0_f32 = arith.constant 3.0 : f32
  %c-0.0_f32 = arith.constant -0.0 : f32
  %c3.0_f16 = arith.constant 3.0 : f16
  %c-1.0_f16 = arith.constant -1.0 : f16
  %c1.0_f32 = arith.constant 1.0 : f32
  %c-24_i8 = arith.constant -24 : i8
  %c0_i7 = arith.constant 0 : i7
  %cnan_f32 = arith.constant 0x7FC00000 : f32
  %cinf_f32 = arith.constant 0x7F800000 : f32
  %cinf_f16 = arith.constant 0x7C00 : f16
  %c1.0e-5_f32 = arith.constant 1.0e-5 : f32
  %c1.0e-5_f16 = arith.constant 1.0e-5 : f16

  %0 = math.absf %c-2.5_f32 : f32
  vector.print %0 : f32  // CHECK: 2.5
  %1 = math.ceil %c-2.5_f32 : f32
  vector.print %1 : f32  // CHECK-NEXT: -2
  %2 = math.floor %c-2.5_f32 : f32
  vector.print %2 : f32  // CHECK-NEXT: -3
  %3 = math.round %c-2.5_f32 : f32
  vector.print %3 : f32  // CHECK-NEXT: -3
  %4 = math.roundeven %c-2.5_f32 : f32
  vector.print %4 : f32  // CHECK-NEXT: -2
  %5 = math.trunc %c-2.5_f32 : f32
  vector.print %5 : f32  // CHECK-NEXT: -2
  %6 = math.copysign %c3.0_f32, %c-0.0_f32 : f32
  vector.print %6 : f32  // CHECK-NEXT: -3
  %7 = math.copysign %c3.0_f16, %c-1.0_f16 : f16
  %8 = arith.extf %7 : f16 to f32
  vector.print %8 : f32  // CHECK-NEXT: -3
  %9 = math.fma %c3.0_f32, %c-2.5_f32, %c1.0_f32 : f32
  vector.print %9 : f32  // CHECK-NEXT: -6.5
  // Defined as maxf(minf(value, first), second).
  %10 = math.clampf %c3.0_f32 to [%c1.0_f32, %c-2.5_f32] : f32
  vector.print %10 : f32  // CHECK-NEXT: 1

  %11 = math.absi %c-24_i8 : i8
  vector.print %11 : i8  // CHECK-NEXT: 24
  %12 = math.ctlz %c-24_i8 : i8
  vector.print %12 : i8  // CHECK-NEXT: 0
  %13 = math.cttz %c-24_i8 : i8
  vector.print %13 : i8  // CHECK-NEXT: 3
  %14 = math.ctpop %c-24_i8 : i8
  vector.print %14 : i8  // CHECK-NEXT: 4
  %15 = math.ctlz %c0_i7 : i7
  vector.print %15 : i7  // CHECK-NEXT: 7

  %16 = math.isnan %cnan_f32 : f32
  vector.print %16 : i1  // CHECK-NEXT: 1
  %17 = math.isnan %cinf_f32 : f32
  vector.print %17 : i1  // CHECK-NEXT: 0
  %18 = math.isinf %cinf_f16 : f16
  vector.print %18 : i1  // CHECK-NEXT: 1
  %19 = math.isinf %cnan_f32 : f32
  vector.print %19 : i1  // CHECK-NEXT: 0
  %20 = math.isfinite %cnan_f32 : f32
  vector.print %20 : i1  // CHECK-NEXT: 0
  %21 = math.isfinite %c3.0_f32 : f32
  vector.print %21 : i1  // CHECK-NEXT: 1
  %22 = math.isnormal %c1.0e-5_f32 : f32
  vector.print %22 : i1  // CHECK-NEXT: 1
  %23 = math.isnormal %c1.0e-5_f16 : f16
  vector.print %23 : i1  // CHECK-NEXT: 0
  %24 = math.isnormal %cinf_f32 : f32
  vector.print %24 : i1  // CHECK-NEXT: 0
  return
}

// Each float op.
func.func @main() {
  %c-7.5_f32 = arith.constant -7.5 : f32
  %c2.0_f32 = arith.constant 2.0 : f32
  %c0.0_f64 = arith.constant 0.0 : f64
  %cnan_f32 = arith.constant 0x7FC00000 : f32
  %c2048.0_f16 = arith.constant 2048.0 : f16
  %c1.0_f16 = arith.constant 1.0 : f16

  %0 = arith.addf %c-7.5_f32, %c2.0_f32 : f32
  vector.print %0 : f32  // CHECK: -5.5
  %1 = arith.subf %c-7.5_f32, %c2.0_f32 : f32
  vector.print %1 : f32  // CHECK-NEXT: -9.5
  %2 = arith.mulf %c-7.5_f32, %c2.0_f32 : f32
  vector.print %2 : f32  // CHECK-NEXT: -15
  %3 = arith.divf %c-7.5_f32, %c2.0_f32 : f32
  vector.print %3 : f32  // CHECK-NEXT: -3.75
  %4 = arith.remf %c-7.5_f32, %c2.0_f32 : f32
  vector.print %4 : f32  // CHECK-NEXT: -1.5
  %5 = arith.minimumf %c-7.5_f32, %c2.0_f32 : f32
  vector.print %5 : f32  // CHECK-NEXT: -7.5
  %6 = arith.maximumf %c-7.5_f32, %c2.0_f32 : f32
  vector.print %6 : f32  // CHECK-NEXT: 2
  %7 = arith.minnumf %c-7.5_f32, %c2.0_f32 : f32
  vector.print %7 : f32  // CHECK-NEXT: -7.5
  %8 = arith.maxnumf %c-7.5_f32, %c2.0_f32 : f32
  vector.print %8 : f32  // CHECK-NEXT: 2
  %9 = arith.negf %c0.0_f64 : f64
  vector.print %9 : f64  // CHECK-NEXT: -0
  %10 = arith.mulf %c-7.5_f32, %c2.0_f32 fastmath<nnan,contract> : f32
  vector.print %10 : f32  // CHECK-NEXT: -15
  %11 = arith.maximumf %cnan_f32, %c2.0_f32 : f32
  vector.print %11 : f32  // CHECK-NEXT: nan
  %12 = arith.maxnumf %cnan_f32, %c2.0_f32 : f32
  vector.print %12 : f32  // CHECK-NEXT: 2
  %13 = arith.cmpf olt, %cnan_f32, %c2.0_f32 : f32
  vector.print %13 : i1  // CHECK-NEXT: 0
  %14 = arith.cmpf ult, %cnan_f32, %c2.0_f32 : f32
  vector.print %14 : i1  // CHECK-NEXT: 1
  %15 = arith.addf %c2048.0_f16, %c1.0_f16 : f16
  %16 = arith.extf %15 : f16 to f32
  vector.print %16 : f32  // CHECK-NEXT: 2048
  return
}

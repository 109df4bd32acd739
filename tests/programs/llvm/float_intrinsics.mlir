// The intrinsics on floats. Most work in f64, so that the six digits printed are exact.
!four = vector<4xf32>

func.func @main() {
  %c0.3_f64 = llvm.mlir.constant(0.3 : f64) : f64
  %c-2.5_f64 = llvm.mlir.constant(-2.5 : f64) : f64
  %c-3_i32 = llvm.mlir.constant(-3 : i32) : i32
  %c1.5_f32 = llvm.mlir.constant(1.5 : f32) : f32
  %c-149_i32 = llvm.mlir.constant(-149 : i32) : i32
  %c1.0e308_f64 = llvm.mlir.constant(1.0e308 : f64) : f64
  %c-2090_i32 = llvm.mlir.constant(-2090 : i32) : i32
  %c5.0e-324_f64 = llvm.mlir.constant(5.0e-324 : f64) : f64
  %c2090_i32 = llvm.mlir.constant(2090 : i32) : i32
  %c2147483647_i32 = llvm.mlir.constant(2147483647 : i32) : i32
  %c0.0_f32 = llvm.mlir.constant(0.0 : f32) : f32
  %0 = llvm.intr.sqrt(%c0.3_f64) : (f64) -> f64
  vector.print %0 : f64 // CHECK: 0.547723
  %1 = llvm.intr.exp(%c0.3_f64) : (f64) -> f64
  vector.print %1 : f64 // CHECK-NEXT: 1.34986
  %2 = llvm.intr.exp2(%c0.3_f64) : (f64) -> f64
  vector.print %2 : f64 // CHECK-NEXT: 1.23114
  %3 = llvm.intr.exp10(%c0.3_f64) : (f64) -> f64
  vector.print %3 : f64 // CHECK-NEXT: 1.99526
  %4 = llvm.intr.log(%c0.3_f64) : (f64) -> f64
  vector.print %4 : f64 // CHECK-NEXT: -1.20397
  %5 = llvm.intr.log2(%c0.3_f64) : (f64) -> f64
  vector.print %5 : f64 // CHECK-NEXT: -1.73697
  %6 = llvm.intr.log10(%c0.3_f64) : (f64) -> f64
  vector.print %6 : f64 // CHECK-NEXT: -0.522879
  %7 = llvm.intr.sin(%c0.3_f64) : (f64) -> f64
  vector.print %7 : f64 // CHECK-NEXT: 0.29552
  %8 = llvm.intr.cos(%c0.3_f64) : (f64) -> f64
  vector.print %8 : f64 // CHECK-NEXT: 0.955336
  %9 = llvm.intr.tan(%c0.3_f64) : (f64) -> f64
  vector.print %9 : f64 // CHECK-NEXT: 0.309336
  %10 = llvm.intr.asin(%c0.3_f64) : (f64) -> f64
  vector.print %10 : f64 // CHECK-NEXT: 0.304693
  %11 = llvm.intr.acos(%c0.3_f64) : (f64) -> f64
  vector.print %11 : f64 // CHECK-NEXT: 1.2661
  %12 = llvm.intr.atan(%c0.3_f64) : (f64) -> f64
  vector.print %12 : f64 // CHECK-NEXT: 0.291457
  %13 = llvm.intr.sinh(%c0.3_f64) : (f64) -> f64
  vector.print %13 : f64 // CHECK-NEXT: 0.30452
  %14 = llvm.intr.cosh(%c0.3_f64) : (f64) -> f64
  vector.print %14 : f64 // CHECK-NEXT: 1.04534
  %15 = llvm.intr.tanh(%c0.3_f64) : (f64) -> f64
  vector.print %15 : f64 // CHECK-NEXT: 0.291313
  %16 = llvm.intr.pow(%c0.3_f64, %c-2.5_f64) : (f64, f64) -> f64
  vector.print %16 : f64 // CHECK-NEXT: 20.286
  %17 = llvm.intr.atan2(%c0.3_f64, %c-2.5_f64) : (f64, f64) -> f64
  vector.print %17 : f64 // CHECK-NEXT: 3.02216
  %18 = llvm.intr.copysign(%c0.3_f64, %c-2.5_f64) : (f64, f64) -> f64
  vector.print %18 : f64 // CHECK-NEXT: -0.3
  %19 = llvm.intr.fma(%c0.3_f64, %c-2.5_f64, %c0.3_f64) : (f64, f64, f64) -> f64
  vector.print %19 : f64 // CHECK-NEXT: -0.45
  %20 = llvm.intr.fmuladd(%c0.3_f64, %c-2.5_f64, %c0.3_f64) : (f64, f64, f64) -> f64
  vector.print %20 : f64 // CHECK-NEXT: -0.45
  %21 = llvm.intr.sincos(%c0.3_f64) : (f64) -> !llvm.struct<(f64, f64)>
  %22 = llvm.extractvalue %21[0] : !llvm.struct<(f64, f64)>
  vector.print %22 : f64 // CHECK-NEXT: 0.29552
  %23 = llvm.extractvalue %21[1] : !llvm.struct<(f64, f64)>
  vector.print %23 : f64 // CHECK-NEXT: 0.955336

  %ties = llvm.mlir.constant(dense<[-2.5, -0.5, 1.5, 2.5]> : !four) : !four
  %24 = llvm.intr.fabs(%ties) : (!four) -> !four
  vector.print %24 : !four // CHECK-NEXT: ( 2.5, 0.5, 1.5, 2.5 )
  %25 = llvm.intr.ceil(%ties) : (!four) -> !four
  vector.print %25 : !four // CHECK-NEXT: ( -2, -0, 2, 3 )
  %26 = llvm.intr.floor(%ties) : (!four) -> !four
  vector.print %26 : !four // CHECK-NEXT: ( -3, -1, 1, 2 )
  %27 = llvm.intr.trunc(%ties) : (!four) -> !four
  vector.print %27 : !four // CHECK-NEXT: ( -2, -0, 1, 2 )
  %28 = llvm.intr.round(%ties) : (!four) -> !four
  vector.print %28 : !four // CHECK-NEXT: ( -3, -1, 2, 3 )
  %29 = llvm.intr.roundeven(%ties) : (!four) -> !four
  vector.print %29 : !four // CHECK-NEXT: ( -2, -0, 2, 2 )
  %30 = llvm.intr.rint(%ties) : (!four) -> !four
  vector.print %30 : !four // CHECK-NEXT: ( -2, -0, 2, 2 )
  %31 = llvm.intr.nearbyint(%ties) : (!four) -> !four
  vector.print %31 : !four // CHECK-NEXT: ( -2, -0, 2, 2 )
  %32 = llvm.intr.lround(%c-2.5_f64) : (f64) -> i64
  vector.print %32 : i64 // CHECK-NEXT: -3
  %33 = llvm.intr.llround(%c-2.5_f64) : (f64) -> i64
  vector.print %33 : i64 // CHECK-NEXT: -3
  %34 = llvm.intr.lrint(%c-2.5_f64) : (f64) -> i64
  vector.print %34 : i64 // CHECK-NEXT: -2
  %35 = llvm.intr.llrint(%c-2.5_f64) : (f64) -> i64
  vector.print %35 : i64 // CHECK-NEXT: -2
  %odd = llvm.mlir.constant(dense<[0x7FC00000, 0x00000001, 0xFF800000, 3.0]> : !four) : !four
  %36 = llvm.intr.maxnum(%ties, %odd) : (!four, !four) -> !four
  vector.print %36 : !four // CHECK-NEXT: ( -2.5, 1.4013e-45, 1.5, 3 )
  %37 = llvm.intr.minnum(%ties, %odd) : (!four, !four) -> !four
  vector.print %37 : !four // CHECK-NEXT: ( -2.5, -0.5, -inf, 2.5 )
  %38 = llvm.intr.maximum(%ties, %odd) : (!four, !four) -> !four
  vector.print %38 : !four // CHECK-NEXT: ( nan, 1.4013e-45, 1.5, 3 )
  %39 = llvm.intr.minimum(%ties, %odd) : (!four, !four) -> !four
  vector.print %39 : !four // CHECK-NEXT: ( nan, -0.5, -inf, 2.5 )
  %40 = "llvm.intr.is.fpclass"(%odd) <{bit = 3 : i32}> : (!four) -> vector<4xi1>
  vector.print %40 : vector<4xi1> // CHECK-NEXT: ( 1, 0, 0, 0 )
  %41 = "llvm.intr.is.fpclass"(%odd) <{bit = 4 : i32}> : (!four) -> vector<4xi1>
  vector.print %41 : vector<4xi1> // CHECK-NEXT: ( 0, 0, 1, 0 )
  %42 = "llvm.intr.is.fpclass"(%odd) <{bit = 128 : i32}> : (!four) -> vector<4xi1>
  vector.print %42 : vector<4xi1> // CHECK-NEXT: ( 0, 1, 0, 0 )
  %43 = "llvm.intr.is.fpclass"(%odd) <{bit = 256 : i32}> : (!four) -> vector<4xi1>
  vector.print %43 : vector<4xi1> // CHECK-NEXT: ( 0, 0, 0, 1 )
  %44 = "llvm.intr.is.fpclass"(%odd) <{bit = 504 : i32}> : (!four) -> vector<4xi1>
  vector.print %44 : vector<4xi1> // CHECK-NEXT: ( 0, 1, 0, 1 )

  %45 = llvm.intr.powi(%ties, %c-3_i32) : (!four, i32) -> !four
  vector.print %45 : !four // CHECK-NEXT: ( -0.064, -8, 0.296296, 0.064 )
  %46 = llvm.intr.ldexp(%c1.5_f32, %c-149_i32) : (f32, i32) -> f32
  vector.print %46 : f32 // CHECK-NEXT: 2.8026e-45
  %47 = llvm.intr.ldexp(%c1.0e308_f64, %c-2090_i32) : (f64, i32) -> f64
  vector.print %47 : f64 // CHECK-NEXT: 7.01573e-322
  %48 = llvm.intr.ldexp(%c5.0e-324_f64, %c2090_i32) : (f64, i32) -> f64
  vector.print %48 : f64 // CHECK-NEXT: 7.02224e+305
  %49 = llvm.intr.ldexp(%c-2.5_f64, %c2147483647_i32) : (f64, i32) -> f64
  vector.print %49 : f64 // CHECK-NEXT: -inf
  %50 = llvm.intr.frexp(%c-2.5_f64) : (f64) -> !llvm.struct<(f64, i32)>
  %51 = llvm.extractvalue %50[0] : !llvm.struct<(f64, i32)>
  vector.print %51 : f64 // CHECK-NEXT: -0.625
  %52 = llvm.extractvalue %50[1] : !llvm.struct<(f64, i32)>
  vector.print %52 : i32 // CHECK-NEXT: 2
  %53 = llvm.intr.frexp(%c5.0e-324_f64) : (f64) -> !llvm.struct<(f64, i32)>
  %54 = llvm.extractvalue %53[0] : !llvm.struct<(f64, i32)>
  vector.print %54 : f64 // CHECK-NEXT: 0.5
  %55 = llvm.extractvalue %53[1] : !llvm.struct<(f64, i32)>
  vector.print %55 : i32 // CHECK-NEXT: -1073
  %56 = llvm.intr.frexp(%c0.0_f32) : (f32) -> !llvm.struct<(f32, i32)>
  %57 = llvm.extractvalue %56[0] : !llvm.struct<(f32, i32)>
  vector.print %57 : f32 // CHECK-NEXT: 0
  %58 = llvm.extractvalue %56[1] : !llvm.struct<(f32, i32)>
  vector.print %58 : i32 // CHECK-NEXT: 0
  return
}

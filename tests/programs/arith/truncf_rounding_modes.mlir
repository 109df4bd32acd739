// From 2048 on, neighbouring values of f16 are 2 apart; the largest is 65504 and the least 2^-24.
func.func @main() {
  %c2049.0_f32 = arith.constant 2049.0 : f32
  %c-2049.0_f64 = arith.constant -2049.0 : f64
  %c2051.5_f32 = arith.constant 2051.5 : f32
  %c70000.0_f32 = arith.constant 70000.0 : f32
  %c-1.0e-30_f32 = arith.constant -1.0e-30 : f32
  %cinf_f32 = arith.constant 0x7F800000 : f32

  %0 = arith.truncf %c2049.0_f32 to_nearest_even : f32 to f16
  %1 = arith.extf %0 : f16 to f32
  vector.print %1 : f32  // CHECK: 2048
  %2 = arith.truncf %c2049.0_f32 downward : f32 to f16
  %3 = arith.extf %2 : f16 to f32
  vector.print %3 : f32  // CHECK-NEXT: 2048
  %4 = arith.truncf %c2049.0_f32 upward : f32 to f16
  %5 = arith.extf %4 : f16 to f32
  vector.print %5 : f32  // CHECK-NEXT: 2050
  %6 = arith.truncf %c2049.0_f32 toward_zero : f32 to f16
  %7 = arith.extf %6 : f16 to f32
  vector.print %7 : f32  // CHECK-NEXT: 2048
  %8 = arith.truncf %c2049.0_f32 to_nearest_away : f32 to f16
  %9 = arith.extf %8 : f16 to f32
  vector.print %9 : f32  // CHECK-NEXT: 2050

  %10 = arith.truncf %c-2049.0_f64 to_nearest_even : f64 to f16
  %11 = arith.extf %10 : f16 to f32
  vector.print %11 : f32  // CHECK-NEXT: -2048
  %12 = arith.truncf %c-2049.0_f64 downward : f64 to f16
  %13 = arith.extf %12 : f16 to f32
  vector.print %13 : f32  // CHECK-NEXT: -2050
  %14 = arith.truncf %c-2049.0_f64 upward : f64 to f16
  %15 = arith.extf %14 : f16 to f32
  vector.print %15 : f32  // CHECK-NEXT: -2048
  %16 = arith.truncf %c-2049.0_f64 toward_zero : f64 to f16
  %17 = arith.extf %16 : f16 to f32
  vector.print %17 : f32  // CHECK-NEXT: -2048
  %18 = arith.truncf %c-2049.0_f64 to_nearest_away : f64 to f16
  %19 = arith.extf %18 : f16 to f32
  vector.print %19 : f32  // CHECK-NEXT: -2050

  %20 = arith.truncf %c2051.5_f32 downward : f32 to f16
  %21 = arith.extf %20 : f16 to f32
  vector.print %21 : f32  // CHECK-NEXT: 2050
  %22 = arith.truncf %c2051.5_f32 upward : f32 to f16
  %23 = arith.extf %22 : f16 to f32
  vector.print %23 : f32  // CHECK-NEXT: 2052
  %24 = arith.truncf %c2051.5_f32 toward_zero : f32 to f16
  %25 = arith.extf %24 : f16 to f32
  vector.print %25 : f32  // CHECK-NEXT: 2050
  %26 = arith.truncf %c2051.5_f32 to_nearest_away : f32 to f16
  %27 = arith.extf %26 : f16 to f32
  vector.print %27 : f32  // CHECK-NEXT: 2052

  %28 = arith.truncf %c70000.0_f32 to_nearest_even : f32 to f16
  %29 = arith.extf %28 : f16 to f32
  vector.print %29 : f32  // CHECK-NEXT: inf
  %30 = arith.truncf %c70000.0_f32 downward : f32 to f16
  %31 = arith.extf %30 : f16 to f32
  vector.print %31 : f32  // CHECK-NEXT: 65504
  %32 = arith.truncf %c70000.0_f32 to_nearest_away : f32 to f16
  %33 = arith.extf %32 : f16 to f32
  vector.print %33 : f32  // CHECK-NEXT: inf

  %34 = arith.truncf %c-1.0e-30_f32 downward : f32 to f16
  %35 = arith.extf %34 : f16 to f32
  vector.print %35 : f32  // CHECK-NEXT: -5.96046e-08
  %36 = arith.truncf %c-1.0e-30_f32 upward : f32 to f16
  %37 = arith.extf %36 : f16 to f32
  vector.print %37 : f32  // CHECK-NEXT: -0
  %38 = arith.truncf %c-1.0e-30_f32 to_nearest_away : f32 to f16
  %39 = arith.extf %38 : f16 to f32
  vector.print %39 : f32  // CHECK-NEXT: -0

  %40 = arith.truncf %cinf_f32 downward : f32 to f16
  %41 = arith.extf %40 : f16 to f32
  vector.print %41 : f32  // CHECK-NEXT: inf
  %42 = arith.truncf %cinf_f32 upward : f32 to f16
  %43 = arith.extf %42 : f16 to f32
  vector.print %43 : f32  // CHECK-NEXT: inf
  %44 = arith.truncf %cinf_f32 to_nearest_away : f32 to f16
  %45 = arith.extf %44 : f16 to f32
  vector.print %45 : f32  // CHECK-NEXT: inf
  return
}

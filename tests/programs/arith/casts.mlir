// Each conversion. A scale counts only as the power of two at or below it.
func.func @main() {
  %c-7_i8 = arith.constant -7 : i8
  %c511_i32 = arith.constant 511 : i32
  %c0.1_f16 = arith.constant 0.1 : f16
  %c0.1_f64 = arith.constant 0.1 : f64
  %c-7.9_f32 = arith.constant -7.9 : f32
  %c200.5_f32 = arith.constant 200.5 : f32
  %c1.0_f32 = arith.constant 1.0 : f32
  %c15360_i16 = arith.constant 15360 : i16
  %c1.5_f16 = arith.constant 1.5 : f16
  %c5.0_f32 = arith.constant 5.0 : f32
  %cinf_f32 = arith.constant 0x7F800000 : f32
  %c-7.0_f32 = arith.constant -7.0 : f32

  %0 = arith.extsi %c-7_i8 : i8 to i32
  vector.print %0 : i32  // CHECK: -7
  %1 = arith.extui %c-7_i8 : i8 to i32
  vector.print %1 : i32  // CHECK-NEXT: 249
  %2 = arith.trunci %c511_i32 : i32 to i8
  vector.print %2 : i8  // CHECK-NEXT: -1
  %3 = arith.extf %c0.1_f16 : f16 to f64
  vector.print %3 : f64  // CHECK-NEXT: 0.0999756
  %4 = arith.truncf %c0.1_f64 : f64 to bf16
  %5 = arith.extf %4 : bf16 to f32
  vector.print %5 : f32  // CHECK-NEXT: 0.100098
  %6 = arith.sitofp %c-7_i8 : i8 to f32
  vector.print %6 : f32  // CHECK-NEXT: -7
  %7 = arith.uitofp %c-7_i8 : i8 to f32
  vector.print %7 : f32  // CHECK-NEXT: 249
  %8 = arith.fptosi %c-7.9_f32 : f32 to i16
  vector.print %8 : i16  // CHECK-NEXT: -7
  %9 = arith.fptoui %c200.5_f32 : f32 to i16
  vector.print %9 : i16  // CHECK-NEXT: 200
  %10 = arith.index_cast %c-7_i8 : i8 to index
  vector.print %10 : index  // CHECK-NEXT: 18446744073709551609
  %11 = arith.index_castui %c-7_i8 : i8 to index
  vector.print %11 : index  // CHECK-NEXT: 249
  %12 = arith.bitcast %c1.0_f32 : f32 to i32
  vector.print %12 : i32  // CHECK-NEXT: 1065353216
  %13 = arith.bitcast %c15360_i16 : i16 to f16
  %14 = arith.extf %13 : f16 to f32
  vector.print %14 : f32  // CHECK-NEXT: 1
  %15 = arith.scaling_extf %c1.5_f16, %c5.0_f32 : f16, f32 to f32
  vector.print %15 : f32  // CHECK-NEXT: 6
  %16 = arith.scaling_extf %c1.5_f16, %cinf_f32 : f16, f32 to f32
  vector.print %16 : f32  // CHECK-NEXT: nan
  %17 = arith.scaling_truncf %c-7.0_f32, %c5.0_f32 : f32, f32 to f16
  %18 = arith.extf %17 : f16 to f32
  vector.print %18 : f32  // CHECK-NEXT: -1.75
  return
}

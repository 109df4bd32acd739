// Negative exponents give reciprocals, which for integers round toward zero.
func.func @main() {
  %c-3_i32 = arith.constant -3 : i32
  %c5_i32 = arith.constant 5 : i32
  %c0_i32 = arith.constant 0 : i32
  %c-1_i32 = arith.constant -1 : i32
  %c-2147483648_i32 = arith.constant -2147483648 : i32
  %c100_i32 = arith.constant 100 : i32
  %c-2.0_f32 = arith.constant -2.0 : f32
  %cnan_f32 = arith.constant 0x7FC00000 : f32
  %c-2.0_f64 = arith.constant -2.0 : f64
  %c-128_i8 = arith.constant -128 : i8

  %0 = math.ipowi %c-3_i32, %c5_i32 : i32
  vector.print %0 : i32  // CHECK: -243
  %1 = math.ipowi %c0_i32, %c0_i32 : i32
  vector.print %1 : i32  // CHECK-NEXT: 1
  %2 = math.ipowi %c5_i32, %c-3_i32 : i32
  vector.print %2 : i32  // CHECK-NEXT: 0
  %3 = math.ipowi %c-1_i32, %c-3_i32 : i32
  vector.print %3 : i32  // CHECK-NEXT: -1
  %4 = math.ipowi %c-1_i32, %c-2147483648_i32 : i32
  vector.print %4 : i32  // CHECK-NEXT: 1
  %5 = math.ipowi %c5_i32, %c100_i32 : i32
  vector.print %5 : i32  // CHECK-NEXT: -1971132175
  %6 = math.fpowi %c-2.0_f32, %c5_i32 : f32, i32
  vector.print %6 : f32  // CHECK-NEXT: -32
  %7 = math.fpowi %c-2.0_f32, %c-3_i32 : f32, i32
  vector.print %7 : f32  // CHECK-NEXT: -0.125
  %8 = math.fpowi %cnan_f32, %c0_i32 : f32, i32
  vector.print %8 : f32  // CHECK-NEXT: 1
  %9 = math.fpowi %c-2.0_f64, %c-128_i8 : f64, i8
  vector.print %9 : f64  // CHECK-NEXT: 2.93874e-39
  return
}

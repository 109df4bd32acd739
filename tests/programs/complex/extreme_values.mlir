// No step overflows or cancels where the result does not, and zeros and infinities have their limits.
func.func @print_f32(%z: complex<f32>) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  vector.print %re : f32 punctuation <comma>
  vector.print %im : f32
  return
}

func.func @main() {
  %z_3e30_4e30 = complex.constant [3.0e30 : f32, 4.0e30 : f32] : complex<f32>
  %z_1e30_2e30 = complex.constant [1.0e30 : f32, 2.0e30 : f32] : complex<f32>
  %z_1_2 = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %z_0_0 = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %z_inf_inf = complex.constant [0x7F800000 : f32, 0x7F800000 : f32] : complex<f32>
  %z_inf_nan = complex.constant [0x7F800000 : f32, 0x7FC00000 : f32] : complex<f32>
  %z_3e38_3e38 = complex.constant [3.0e38 : f32, 3.0e38 : f32] : complex<f32>
  %z_nan_inf = complex.constant [0x7FC00000 : f32, 0x7F800000 : f32] : complex<f32>
  %z_-4_0 = complex.constant [-4.0 : f32, 0.0 : f32] : complex<f32>
  %z_-4_-0 = complex.constant [-4.0 : f32, -0.0 : f32] : complex<f32>
  %z_inf_0 = complex.constant [0x7F800000 : f32, 0.0 : f32] : complex<f32>
  %z_89_0.75 = complex.constant [89.0 : f32, 0.75 : f32] : complex<f32>
  %z_1e-10_1e-10 = complex.constant [1.0e-10 : f32, 1.0e-10 : f32] : complex<f32>
  %z_2_0 = complex.constant [2.0 : f32, 0.0 : f32] : complex<f32>
  %z_0_1 = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %c2_i32 = arith.constant 2 : i32

  %0 = complex.abs %z_3e30_4e30 : complex<f32>
  vector.print %0 : f32  // CHECK: 5e+30
  %1 = complex.div %z_3e30_4e30, %z_1e30_2e30 : complex<f32>
  call @print_f32(%1) : (complex<f32>) -> ()  // CHECK-NEXT: 2.2, -0.4
  %2 = complex.div %z_1_2, %z_0_0 : complex<f32>
  call @print_f32(%2) : (complex<f32>) -> ()  // CHECK-NEXT: inf, inf
  %3 = complex.div %z_1_2, %z_inf_inf : complex<f32>
  call @print_f32(%3) : (complex<f32>) -> ()  // CHECK-NEXT: 0, 0
  %4 = complex.div %z_inf_nan, %z_1_2 : complex<f32>
  call @print_f32(%4) : (complex<f32>) -> ()  // CHECK-NEXT: inf, -inf
  %5 = complex.sign %z_0_0 : complex<f32>
  call @print_f32(%5) : (complex<f32>) -> ()  // CHECK-NEXT: 0, 0
  %6 = complex.sqrt %z_0_0 : complex<f32>
  call @print_f32(%6) : (complex<f32>) -> ()  // CHECK-NEXT: 0, 0
  %7 = complex.sqrt %z_3e38_3e38 : complex<f32>
  call @print_f32(%7) : (complex<f32>) -> ()  // CHECK-NEXT: 1.90298e+19, 7.88239e+18
  %8 = complex.sqrt %z_nan_inf : complex<f32>
  call @print_f32(%8) : (complex<f32>) -> ()  // CHECK-NEXT: inf, inf
  %9 = complex.sqrt %z_-4_0 : complex<f32>
  call @print_f32(%9) : (complex<f32>) -> ()  // CHECK-NEXT: 0, 2
  %10 = complex.sqrt %z_-4_-0 : complex<f32>
  call @print_f32(%10) : (complex<f32>) -> ()  // CHECK-NEXT: 0, -2
  %11 = complex.rsqrt %z_inf_inf : complex<f32>
  call @print_f32(%11) : (complex<f32>) -> ()  // CHECK-NEXT: 0, -0
  %12 = complex.exp %z_inf_0 : complex<f32>
  call @print_f32(%12) : (complex<f32>) -> ()  // CHECK-NEXT: inf, 0
  %13 = complex.exp %z_89_0.75 : complex<f32>
  call @print_f32(%13) : (complex<f32>) -> ()  // CHECK-NEXT: 3.285e+38, 3.06029e+38
  %14 = complex.expm1 %z_1e-10_1e-10 : complex<f32>
  call @print_f32(%14) : (complex<f32>) -> ()  // CHECK-NEXT: 1e-10, 1e-10
  %15 = complex.log1p %z_1e-10_1e-10 : complex<f32>
  call @print_f32(%15) : (complex<f32>) -> ()  // CHECK-NEXT: 1e-10, 1e-10
  %16 = complex.tanh %z_89_0.75 : complex<f32>
  call @print_f32(%16) : (complex<f32>) -> ()  // CHECK-NEXT: 1, 0
  %17 = complex.cos %z_0_0 : complex<f32>
  call @print_f32(%17) : (complex<f32>) -> ()  // CHECK-NEXT: 1, 0
  %18 = complex.pow %z_0_0, %z_0_0 : complex<f32>
  call @print_f32(%18) : (complex<f32>) -> ()  // CHECK-NEXT: 1, 0
  %19 = complex.pow %z_0_0, %z_2_0 : complex<f32>
  call @print_f32(%19) : (complex<f32>) -> ()  // CHECK-NEXT: 0, 0
  %20 = complex.pow %z_inf_0, %z_-4_0 : complex<f32>
  call @print_f32(%20) : (complex<f32>) -> ()  // CHECK-NEXT: 0, 0
  %21 = complex.powi %z_0_1, %c2_i32 : complex<f32>, i32
  call @print_f32(%21) : (complex<f32>) -> ()  // CHECK-NEXT: -1, 0
  return
}

// Each op of the complex dialect, at one ordinary point.
func.func @print_f32(%z: complex<f32>) {
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  vector.print %re : f32 punctuation <comma>
  vector.print %im : f32
  return
}

func.func @print_f64(%z: complex<f64>) {
  %re = complex.re %z : complex<f64>
  %im = complex.im %z : complex<f64>
  vector.print %re : f64 punctuation <comma>
  vector.print %im : f64
  return
}

func.func @main() {
  %z_1_2_f64 = complex.constant [1.0 : f64, 2.0 : f64] : complex<f64>
  %z_-3_0.5_f64 = complex.constant [-3.0 : f64, 0.5 : f64] : complex<f64>
  %c-3_i32 = arith.constant -3 : i32
  %c4.0_f64 = arith.constant 4.0 : f64
  %c5.0_f64 = arith.constant 5.0 : f64
  %z_1_2 = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %c4611686019492741120_i64 = arith.constant 4611686019492741120 : i64

  %0 = complex.neg %z_1_2_f64 : complex<f64>
  call @print_f64(%0) : (complex<f64>) -> ()  // CHECK: -1, -2
  %1 = complex.conj %z_1_2_f64 : complex<f64>
  call @print_f64(%1) : (complex<f64>) -> ()  // CHECK-NEXT: 1, -2
  %2 = complex.sign %z_1_2_f64 : complex<f64>
  call @print_f64(%2) : (complex<f64>) -> ()  // CHECK-NEXT: 0.447214, 0.894427
  %3 = complex.sqrt %z_1_2_f64 : complex<f64>
  call @print_f64(%3) : (complex<f64>) -> ()  // CHECK-NEXT: 1.27202, 0.786151
  %4 = complex.rsqrt %z_1_2_f64 : complex<f64>
  call @print_f64(%4) : (complex<f64>) -> ()  // CHECK-NEXT: 0.568864, -0.351578
  %5 = complex.exp %z_1_2_f64 : complex<f64>
  call @print_f64(%5) : (complex<f64>) -> ()  // CHECK-NEXT: -1.1312, 2.47173
  %6 = complex.expm1 %z_1_2_f64 : complex<f64>
  call @print_f64(%6) : (complex<f64>) -> ()  // CHECK-NEXT: -2.1312, 2.47173
  %7 = complex.log %z_1_2_f64 : complex<f64>
  call @print_f64(%7) : (complex<f64>) -> ()  // CHECK-NEXT: 0.804719, 1.10715
  %8 = complex.log1p %z_1_2_f64 : complex<f64>
  call @print_f64(%8) : (complex<f64>) -> ()  // CHECK-NEXT: 1.03972, 0.785398
  %9 = complex.sin %z_1_2_f64 : complex<f64>
  call @print_f64(%9) : (complex<f64>) -> ()  // CHECK-NEXT: 3.16578, 1.9596
  %10 = complex.cos %z_1_2_f64 : complex<f64>
  call @print_f64(%10) : (complex<f64>) -> ()  // CHECK-NEXT: 2.03272, -3.0519
  %11 = complex.tan %z_1_2_f64 : complex<f64>
  call @print_f64(%11) : (complex<f64>) -> ()  // CHECK-NEXT: 0.0338128, 1.01479
  %12 = complex.tanh %z_1_2_f64 : complex<f64>
  call @print_f64(%12) : (complex<f64>) -> ()  // CHECK-NEXT: 1.16674, -0.243458
  %13 = complex.add %z_1_2_f64, %z_-3_0.5_f64 : complex<f64>
  call @print_f64(%13) : (complex<f64>) -> ()  // CHECK-NEXT: -2, 2.5
  %14 = complex.sub %z_1_2_f64, %z_-3_0.5_f64 : complex<f64>
  call @print_f64(%14) : (complex<f64>) -> ()  // CHECK-NEXT: 4, 1.5
  %15 = complex.mul %z_1_2_f64, %z_-3_0.5_f64 : complex<f64>
  call @print_f64(%15) : (complex<f64>) -> ()  // CHECK-NEXT: -4, -5.5
  %16 = complex.div %z_1_2_f64, %z_-3_0.5_f64 : complex<f64>
  call @print_f64(%16) : (complex<f64>) -> ()  // CHECK-NEXT: -0.216216, -0.702703
  %17 = complex.pow %z_1_2_f64, %z_-3_0.5_f64 : complex<f64>
  call @print_f64(%17) : (complex<f64>) -> ()  // CHECK-NEXT: -0.0501522, -0.011347
  %18 = complex.atan2 %z_1_2_f64, %z_-3_0.5_f64 : complex<f64>
  call @print_f64(%18) : (complex<f64>) -> ()  // CHECK-NEXT: 2.76404, -0.770477
  %19 = complex.abs %z_-3_0.5_f64 : complex<f64>
  vector.print %19 : f64  // CHECK-NEXT: 3.04138
  %20 = complex.angle %z_-3_0.5_f64 : complex<f64>
  vector.print %20 : f64  // CHECK-NEXT: 2.97644
  %21 = complex.powi %z_1_2_f64, %c-3_i32 : complex<f64>, i32
  call @print_f64(%21) : (complex<f64>) -> ()  // CHECK-NEXT: -0.088, 0.016
  %22 = complex.eq %z_1_2_f64, %z_1_2_f64 : complex<f64>
  vector.print %22 : i1  // CHECK-NEXT: 1
  %23 = complex.eq %z_1_2_f64, %z_-3_0.5_f64 : complex<f64>
  vector.print %23 : i1  // CHECK-NEXT: 0
  %24 = complex.neq %z_1_2_f64, %z_-3_0.5_f64 : complex<f64>
  vector.print %24 : i1  // CHECK-NEXT: 1
  %25 = complex.create %c4.0_f64, %c5.0_f64 : complex<f64>
  call @print_f64(%25) : (complex<f64>) -> ()  // CHECK-NEXT: 4, 5
  %26 = complex.bitcast %z_1_2 : complex<f32> to i64
  vector.print %26 : i64  // CHECK-NEXT: 4611686019492741120
  %27 = complex.bitcast %c4611686019492741120_i64 : i64 to complex<f32>
  call @print_f32(%27) : (complex<f32>) -> ()  // CHECK-NEXT: 1, 2
  return
}

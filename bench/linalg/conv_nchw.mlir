// 5x5 convolution with stride 2 by linalg.conv_2d_nchw_fchw.

func.func @kernel(
    %image: memref<4x16x75x75xf32>,
    %filter: memref<32x16x5x5xf32>,
    %out: memref<4x32x36x36xf32>) {
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%out : memref<4x32x36x36xf32>)
  linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>}
      ins(%image, %filter : memref<4x16x75x75xf32>, memref<32x16x5x5xf32>)
      outs(%out : memref<4x32x36x36xf32>)
  return
}

// Driver: three timed calls on fresh pseudo-random data; prints the best time, then a checksum.
func.func private @rtclock() -> f64
func.func private @printF64(f64)
func.func private @printI64(i64)
func.func private @printNewline()

func.func private @fill_f32(%m: memref<?xf32>, %seed: i64) {
  %c32_i64 = arith.constant 32 : i64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %big_i64 = arith.constant 0x9E3779B97F4A7C15 : i64
  %big_i64_1 = arith.constant 0xD6E8FEB86659FD93 : i64
  %c40_i64 = arith.constant 40 : i64
  %cst = arith.constant 1.1920928955078125e-07 : f32
  %c1p0_f32 = arith.constant 1.0 : f32
  %base = arith.shli %seed, %c32_i64 : i64
  %0 = memref.dim %m, %c0 : memref<?xf32>
  scf.for %i = %c0 to %0 step %c1 {
    %1 = arith.index_cast %i : index to i64
    %2 = arith.addi %base, %1 : i64
    %x = arith.muli %2, %big_i64 : i64
    %3 = arith.shrui %x, %c32_i64 : i64
    %4 = arith.xori %x, %3 : i64
    %z = arith.muli %4, %big_i64_1 : i64
    %5 = arith.shrui %z, %c40_i64 : i64
    %6 = arith.trunci %5 : i64 to i32
    %7 = arith.sitofp %6 : i32 to f32
    %8 = arith.mulf %7, %cst : f32
    %9 = arith.subf %8, %c1p0_f32 : f32
    memref.store %9, %m[%i] : memref<?xf32>
  }
  return
}

func.func private @hash_f32(%m: memref<?xf32>, %h: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %big_i64 = arith.constant 0x9E3779B97F4A7C15 : i64
  %c32_i64 = arith.constant 32 : i64
  %0 = memref.dim %m, %c0 : memref<?xf32>
  %h_2 = scf.for %i = %c0 to %0 step %c1 iter_args(%h_1 = %h) -> (i64) {
    %1 = memref.load %m[%i] : memref<?xf32>
    %2 = arith.bitcast %1 : f32 to i32
    %3 = arith.extui %2 : i32 to i64
    %4 = arith.xori %h_1, %3 : i64
    %x = arith.muli %4, %big_i64 : i64
    %5 = arith.shrui %x, %c32_i64 : i64
    %h_3 = arith.xori %x, %5 : i64
    scf.yield %h_3 : i64
  }
  return %h_2 : i64
}

func.func @main() {
  %never = arith.constant 1000000000.0 : f64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c2_i64 = arith.constant 2 : i64
  %c3_i64 = arith.constant 3 : i64
  %c16_i64 = arith.constant 16 : i64
  %image = memref.alloc() : memref<4x16x75x75xf32>
  %image_row = memref.collapse_shape %image [[0, 1, 2, 3]] : memref<4x16x75x75xf32> into memref<360000xf32>
  %image_flat = memref.cast %image_row : memref<360000xf32> to memref<?xf32>
  %filter = memref.alloc() : memref<32x16x5x5xf32>
  %filter_row = memref.collapse_shape %filter [[0, 1, 2, 3]] : memref<32x16x5x5xf32> into memref<12800xf32>
  %filter_flat = memref.cast %filter_row : memref<12800xf32> to memref<?xf32>
  %out = memref.alloc() : memref<4x32x36x36xf32>
  %out_row = memref.collapse_shape %out [[0, 1, 2, 3]] : memref<4x32x36x36xf32> into memref<165888xf32>
  %out_flat = memref.cast %out_row : memref<165888xf32> to memref<?xf32>
  %fastest, %checksum = scf.for %rep = %c0 to %c3 step %c1 iter_args(%best = %never, %check_0 = %c0_i64) -> (f64, i64) {
    %rep_i64 = arith.index_cast %rep : index to i64
    %seed = arith.muli %rep_i64, %c16_i64 : i64
    %seed_1 = arith.addi %seed, %c1_i64 : i64
    func.call @fill_f32(%image_flat, %seed_1) : (memref<?xf32>, i64) -> ()
    %seed_2 = arith.addi %seed, %c2_i64 : i64
    func.call @fill_f32(%filter_flat, %seed_2) : (memref<?xf32>, i64) -> ()
    %seed_3 = arith.addi %seed, %c3_i64 : i64
    func.call @fill_f32(%out_flat, %seed_3) : (memref<?xf32>, i64) -> ()
    %start = func.call @rtclock() : () -> f64
    func.call @kernel(%image, %filter, %out) : (memref<4x16x75x75xf32>, memref<32x16x5x5xf32>, memref<4x32x36x36xf32>) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %better = arith.minimumf %best, %time : f64
    %check_1 = func.call @hash_f32(%out_flat, %check_0) : (memref<?xf32>, i64) -> i64
    scf.yield %better, %check_1 : f64, i64
  }
  func.call @printF64(%fastest) : (f64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printI64(%checksum) : (i64) -> ()
  func.call @printNewline() : () -> ()
  memref.dealloc %image : memref<4x16x75x75xf32>
  memref.dealloc %filter : memref<32x16x5x5xf32>
  memref.dealloc %out : memref<4x32x36x36xf32>
  return
}

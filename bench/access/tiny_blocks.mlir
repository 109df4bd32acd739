// Many calls of a 4x4 matrix-vector product on views into two small arrays.

// point = 1 + matrix * point / 4, which stays bounded.
func.func private @transform(%matrix: memref<4x4xf32, strided<[4, 1], offset: ?>>,
                             %point: memref<4xf32, strided<[1], offset: ?>>) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %quarter = arith.constant 0.25 : f32
  %moved = memref.alloca() : memref<4xf32>
  affine.for %i = 0 to 4 {
    %dot = affine.for %j = 0 to 4 iter_args(%partial = %zero) -> (f32) {
      %m = affine.load %matrix[%i, %j] : memref<4x4xf32, strided<[4, 1], offset: ?>>
      %p = affine.load %point[%j] : memref<4xf32, strided<[1], offset: ?>>
      %product = arith.mulf %m, %p : f32
      %next = arith.addf %partial, %product : f32
      affine.yield %next : f32
    }
    %scaled = arith.mulf %dot, %quarter : f32
    %shifted = arith.addf %scaled, %one : f32
    affine.store %shifted, %moved[%i] : memref<4xf32>
  }
  memref.copy %moved, %point : memref<4xf32> to memref<4xf32, strided<[1], offset: ?>>
  return
}

func.func @kernel(%matrices: memref<64x4x4xf32>, %points: memref<64x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %steps = arith.constant 100000 : index
  scf.for %t = %c0 to %steps step %c1 {
    scf.for %n = %c0 to %c64 step %c1 {
      %matrix = memref.subview %matrices[%n, 0, 0] [1, 4, 4] [1, 1, 1]
          : memref<64x4x4xf32> to memref<4x4xf32, strided<[4, 1], offset: ?>>
      %point = memref.subview %points[%n, 0] [1, 4] [1, 1]
          : memref<64x4xf32> to memref<4xf32, strided<[1], offset: ?>>
      func.call @transform(%matrix, %point)
          : (memref<4x4xf32, strided<[4, 1], offset: ?>>, memref<4xf32, strided<[1], offset: ?>>) -> ()
    }
  }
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
  %c16_i64 = arith.constant 16 : i64
  %matrices = memref.alloc() : memref<64x4x4xf32>
  %matrices_row = memref.collapse_shape %matrices [[0, 1, 2]] : memref<64x4x4xf32> into memref<1024xf32>
  %matrices_flat = memref.cast %matrices_row : memref<1024xf32> to memref<?xf32>
  %points = memref.alloc() : memref<64x4xf32>
  %points_row = memref.collapse_shape %points [[0, 1]] : memref<64x4xf32> into memref<256xf32>
  %points_flat = memref.cast %points_row : memref<256xf32> to memref<?xf32>
  %fastest, %checksum = scf.for %rep = %c0 to %c3 step %c1 iter_args(%best = %never, %check_0 = %c0_i64) -> (f64, i64) {
    %rep_i64 = arith.index_cast %rep : index to i64
    %seed = arith.muli %rep_i64, %c16_i64 : i64
    %seed_1 = arith.addi %seed, %c1_i64 : i64
    func.call @fill_f32(%matrices_flat, %seed_1) : (memref<?xf32>, i64) -> ()
    %seed_2 = arith.addi %seed, %c2_i64 : i64
    func.call @fill_f32(%points_flat, %seed_2) : (memref<?xf32>, i64) -> ()
    %start = func.call @rtclock() : () -> f64
    func.call @kernel(%matrices, %points) : (memref<64x4x4xf32>, memref<64x4xf32>) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %better = arith.minimumf %best, %time : f64
    %check_1 = func.call @hash_f32(%points_flat, %check_0) : (memref<?xf32>, i64) -> i64
    scf.yield %better, %check_1 : f64, i64
  }
  func.call @printF64(%fastest) : (f64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printI64(%checksum) : (i64) -> ()
  func.call @printNewline() : () -> ()
  memref.dealloc %matrices : memref<64x4x4xf32>
  memref.dealloc %points : memref<64x4xf32>
  return
}

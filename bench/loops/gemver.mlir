// A rank-2 update of a matrix, then products with its transpose and with itself.

func.func @kernel(
    %A: memref<2000x2000xf64>,
    %u1: memref<2000xf64>,
    %v1: memref<2000xf64>,
    %u2: memref<2000xf64>,
    %v2: memref<2000xf64>,
    %w: memref<2000xf64>,
    %x: memref<2000xf64>,
    %y: memref<2000xf64>,
    %z: memref<2000xf64>) {
  %alpha = arith.constant 1.5 : f64
  %beta = arith.constant 1.2 : f64
  affine.for %i = 0 to 2000 {
    affine.for %j = 0 to 2000 {
      %a = affine.load %A[%i, %j] : memref<2000x2000xf64>
      %0 = affine.load %u1[%i] : memref<2000xf64>
      %1 = affine.load %v1[%j] : memref<2000xf64>
      %2 = arith.mulf %0, %1 : f64
      %3 = arith.addf %a, %2 : f64
      %4 = affine.load %u2[%i] : memref<2000xf64>
      %5 = affine.load %v2[%j] : memref<2000xf64>
      %6 = arith.mulf %4, %5 : f64
      %7 = arith.addf %3, %6 : f64
      affine.store %7, %A[%i, %j] : memref<2000x2000xf64>
    }
  }
  affine.for %i = 0 to 2000 {
    affine.for %j = 0 to 2000 {
      %old = affine.load %x[%i] : memref<2000xf64>
      %a = affine.load %A[%j, %i] : memref<2000x2000xf64>
      %0 = arith.mulf %beta, %a : f64
      %1 = affine.load %y[%j] : memref<2000xf64>
      %2 = arith.mulf %0, %1 : f64
      %new = arith.addf %old, %2 : f64
      affine.store %new, %x[%i] : memref<2000xf64>
    }
  }
  affine.for %i = 0 to 2000 {
    %0 = affine.load %x[%i] : memref<2000xf64>
    %1 = affine.load %z[%i] : memref<2000xf64>
    %2 = arith.addf %0, %1 : f64
    affine.store %2, %x[%i] : memref<2000xf64>
  }
  affine.for %i = 0 to 2000 {
    affine.for %j = 0 to 2000 {
      %old = affine.load %w[%i] : memref<2000xf64>
      %a = affine.load %A[%i, %j] : memref<2000x2000xf64>
      %0 = arith.mulf %alpha, %a : f64
      %1 = affine.load %x[%j] : memref<2000xf64>
      %2 = arith.mulf %0, %1 : f64
      %new = arith.addf %old, %2 : f64
      affine.store %new, %w[%i] : memref<2000xf64>
    }
  }
  return
}

// Driver: three timed calls on fresh pseudo-random data; prints the best time, then a checksum.
func.func private @rtclock() -> f64
func.func private @printF64(f64)
func.func private @printI64(i64)
func.func private @printNewline()

func.func private @fill_f64(%m: memref<?xf64>, %seed: i64) {
  %c32_i64 = arith.constant 32 : i64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %big_i64 = arith.constant 0x9E3779B97F4A7C15 : i64
  %big_i64_1 = arith.constant 0xD6E8FEB86659FD93 : i64
  %c11_i64 = arith.constant 11 : i64
  %cst = arith.constant 2.220446049250313e-16 : f64
  %c1p0_f64 = arith.constant 1.0 : f64
  %base = arith.shli %seed, %c32_i64 : i64
  %0 = memref.dim %m, %c0 : memref<?xf64>
  scf.for %i = %c0 to %0 step %c1 {
    %1 = arith.index_cast %i : index to i64
    %2 = arith.addi %base, %1 : i64
    %x = arith.muli %2, %big_i64 : i64
    %3 = arith.shrui %x, %c32_i64 : i64
    %4 = arith.xori %x, %3 : i64
    %z = arith.muli %4, %big_i64_1 : i64
    %5 = arith.shrui %z, %c11_i64 : i64
    %6 = arith.sitofp %5 : i64 to f64
    %7 = arith.mulf %6, %cst : f64
    %8 = arith.subf %7, %c1p0_f64 : f64
    memref.store %8, %m[%i] : memref<?xf64>
  }
  return
}

func.func private @hash_f64(%m: memref<?xf64>, %h: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %big_i64 = arith.constant 0x9E3779B97F4A7C15 : i64
  %c32_i64 = arith.constant 32 : i64
  %0 = memref.dim %m, %c0 : memref<?xf64>
  %h_2 = scf.for %i = %c0 to %0 step %c1 iter_args(%h_1 = %h) -> (i64) {
    %1 = memref.load %m[%i] : memref<?xf64>
    %2 = arith.bitcast %1 : f64 to i64
    %3 = arith.xori %h_1, %2 : i64
    %x = arith.muli %3, %big_i64 : i64
    %4 = arith.shrui %x, %c32_i64 : i64
    %h_3 = arith.xori %x, %4 : i64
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
  %c4_i64 = arith.constant 4 : i64
  %c5_i64 = arith.constant 5 : i64
  %c6_i64 = arith.constant 6 : i64
  %c7_i64 = arith.constant 7 : i64
  %c8_i64 = arith.constant 8 : i64
  %c9_i64 = arith.constant 9 : i64
  %c16_i64 = arith.constant 16 : i64
  %A = memref.alloc() : memref<2000x2000xf64>
  %A_row = memref.collapse_shape %A [[0, 1]] : memref<2000x2000xf64> into memref<4000000xf64>
  %A_flat = memref.cast %A_row : memref<4000000xf64> to memref<?xf64>
  %u1 = memref.alloc() : memref<2000xf64>
  %u1_flat = memref.cast %u1 : memref<2000xf64> to memref<?xf64>
  %v1 = memref.alloc() : memref<2000xf64>
  %v1_flat = memref.cast %v1 : memref<2000xf64> to memref<?xf64>
  %u2 = memref.alloc() : memref<2000xf64>
  %u2_flat = memref.cast %u2 : memref<2000xf64> to memref<?xf64>
  %v2 = memref.alloc() : memref<2000xf64>
  %v2_flat = memref.cast %v2 : memref<2000xf64> to memref<?xf64>
  %w = memref.alloc() : memref<2000xf64>
  %w_flat = memref.cast %w : memref<2000xf64> to memref<?xf64>
  %x = memref.alloc() : memref<2000xf64>
  %x_flat = memref.cast %x : memref<2000xf64> to memref<?xf64>
  %y = memref.alloc() : memref<2000xf64>
  %y_flat = memref.cast %y : memref<2000xf64> to memref<?xf64>
  %z = memref.alloc() : memref<2000xf64>
  %z_flat = memref.cast %z : memref<2000xf64> to memref<?xf64>
  %fastest, %checksum = scf.for %rep = %c0 to %c3 step %c1 iter_args(%best = %never, %check_0 = %c0_i64) -> (f64, i64) {
    %rep_i64 = arith.index_cast %rep : index to i64
    %seed = arith.muli %rep_i64, %c16_i64 : i64
    %seed_1 = arith.addi %seed, %c1_i64 : i64
    func.call @fill_f64(%A_flat, %seed_1) : (memref<?xf64>, i64) -> ()
    %seed_2 = arith.addi %seed, %c2_i64 : i64
    func.call @fill_f64(%u1_flat, %seed_2) : (memref<?xf64>, i64) -> ()
    %seed_3 = arith.addi %seed, %c3_i64 : i64
    func.call @fill_f64(%v1_flat, %seed_3) : (memref<?xf64>, i64) -> ()
    %seed_4 = arith.addi %seed, %c4_i64 : i64
    func.call @fill_f64(%u2_flat, %seed_4) : (memref<?xf64>, i64) -> ()
    %seed_5 = arith.addi %seed, %c5_i64 : i64
    func.call @fill_f64(%v2_flat, %seed_5) : (memref<?xf64>, i64) -> ()
    %seed_6 = arith.addi %seed, %c6_i64 : i64
    func.call @fill_f64(%w_flat, %seed_6) : (memref<?xf64>, i64) -> ()
    %seed_7 = arith.addi %seed, %c7_i64 : i64
    func.call @fill_f64(%x_flat, %seed_7) : (memref<?xf64>, i64) -> ()
    %seed_8 = arith.addi %seed, %c8_i64 : i64
    func.call @fill_f64(%y_flat, %seed_8) : (memref<?xf64>, i64) -> ()
    %seed_9 = arith.addi %seed, %c9_i64 : i64
    func.call @fill_f64(%z_flat, %seed_9) : (memref<?xf64>, i64) -> ()
    %start = func.call @rtclock() : () -> f64
    func.call @kernel(%A, %u1, %v1, %u2, %v2, %w, %x, %y, %z) : (memref<2000x2000xf64>, memref<2000xf64>, memref<2000xf64>, memref<2000xf64>, memref<2000xf64>, memref<2000xf64>, memref<2000xf64>, memref<2000xf64>, memref<2000xf64>) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %better = arith.minimumf %best, %time : f64
    %check_1 = func.call @hash_f64(%A_flat, %check_0) : (memref<?xf64>, i64) -> i64
    %check_2 = func.call @hash_f64(%x_flat, %check_1) : (memref<?xf64>, i64) -> i64
    %check_3 = func.call @hash_f64(%w_flat, %check_2) : (memref<?xf64>, i64) -> i64
    scf.yield %better, %check_3 : f64, i64
  }
  func.call @printF64(%fastest) : (f64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printI64(%checksum) : (i64) -> ()
  func.call @printNewline() : () -> ()
  memref.dealloc %A : memref<2000x2000xf64>
  memref.dealloc %u1 : memref<2000xf64>
  memref.dealloc %v1 : memref<2000xf64>
  memref.dealloc %u2 : memref<2000xf64>
  memref.dealloc %v2 : memref<2000xf64>
  memref.dealloc %w : memref<2000xf64>
  memref.dealloc %x : memref<2000xf64>
  memref.dealloc %y : memref<2000xf64>
  memref.dealloc %z : memref<2000xf64>
  return
}

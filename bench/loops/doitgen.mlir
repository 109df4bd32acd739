// Multiplies every row of a 3-D array by one matrix, in place, through a scratch row.

func.func @kernel(%A: memref<60x50x140xf32>, %C: memref<140x140xf32>, %sum: memref<140xf32>) {
  %zero = arith.constant 0.0 : f32
  affine.for %r = 0 to 60 {
    affine.for %q = 0 to 50 {
      affine.for %p = 0 to 140 {
        %total = affine.for %s = 0 to 140 iter_args(%partial = %zero) -> (f32) {
          %a = affine.load %A[%r, %q, %s] : memref<60x50x140xf32>
          %c = affine.load %C[%s, %p] : memref<140x140xf32>
          %product = arith.mulf %a, %c : f32
          %next = arith.addf %partial, %product : f32
          affine.yield %next : f32
        }
        affine.store %total, %sum[%p] : memref<140xf32>
      }
      affine.for %p = 0 to 140 {
        %0 = affine.load %sum[%p] : memref<140xf32>
        affine.store %0, %A[%r, %q, %p] : memref<60x50x140xf32>
      }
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
  %c3_i64 = arith.constant 3 : i64
  %c16_i64 = arith.constant 16 : i64
  %A = memref.alloc() : memref<60x50x140xf32>
  %A_row = memref.collapse_shape %A [[0, 1, 2]] : memref<60x50x140xf32> into memref<420000xf32>
  %A_flat = memref.cast %A_row : memref<420000xf32> to memref<?xf32>
  %C = memref.alloc() : memref<140x140xf32>
  %C_row = memref.collapse_shape %C [[0, 1]] : memref<140x140xf32> into memref<19600xf32>
  %C_flat = memref.cast %C_row : memref<19600xf32> to memref<?xf32>
  %sum = memref.alloc() : memref<140xf32>
  %sum_flat = memref.cast %sum : memref<140xf32> to memref<?xf32>
  %fastest, %checksum = scf.for %rep = %c0 to %c3 step %c1 iter_args(%best = %never, %check_0 = %c0_i64) -> (f64, i64) {
    %rep_i64 = arith.index_cast %rep : index to i64
    %seed = arith.muli %rep_i64, %c16_i64 : i64
    %seed_1 = arith.addi %seed, %c1_i64 : i64
    func.call @fill_f32(%A_flat, %seed_1) : (memref<?xf32>, i64) -> ()
    %seed_2 = arith.addi %seed, %c2_i64 : i64
    func.call @fill_f32(%C_flat, %seed_2) : (memref<?xf32>, i64) -> ()
    %seed_3 = arith.addi %seed, %c3_i64 : i64
    func.call @fill_f32(%sum_flat, %seed_3) : (memref<?xf32>, i64) -> ()
    %start = func.call @rtclock() : () -> f64
    func.call @kernel(%A, %C, %sum) : (memref<60x50x140xf32>, memref<140x140xf32>, memref<140xf32>) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %better = arith.minimumf %best, %time : f64
    %check_1 = func.call @hash_f32(%A_flat, %check_0) : (memref<?xf32>, i64) -> i64
    scf.yield %better, %check_1 : f64, i64
  }
  func.call @printF64(%fastest) : (f64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printI64(%checksum) : (i64) -> ()
  func.call @printNewline() : () -> ()
  memref.dealloc %A : memref<60x50x140xf32>
  memref.dealloc %C : memref<140x140xf32>
  memref.dealloc %sum : memref<140xf32>
  return
}

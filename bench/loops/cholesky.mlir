// Cholesky factorisation in place, once a heavy diagonal has made the matrix positive definite.

func.func @kernel(%A: memref<700x700xf64>) {
  %heavy = arith.constant 700.0 : f64
  affine.for %i = 0 to 700 {
    affine.store %heavy, %A[%i, %i] : memref<700x700xf64>
  }
  affine.for %i = 0 to 700 {
    affine.for %j = 0 to affine_map<(i) -> (i)>(%i) {
      affine.for %k = 0 to affine_map<(j) -> (j)>(%j) {
        %0 = affine.load %A[%i, %k] : memref<700x700xf64>
        %1 = affine.load %A[%j, %k] : memref<700x700xf64>
        %2 = arith.mulf %0, %1 : f64
        %3 = affine.load %A[%i, %j] : memref<700x700xf64>
        %4 = arith.subf %3, %2 : f64
        affine.store %4, %A[%i, %j] : memref<700x700xf64>
      }
      %pivot = affine.load %A[%j, %j] : memref<700x700xf64>
      %rest = affine.load %A[%i, %j] : memref<700x700xf64>
      %ratio = arith.divf %rest, %pivot : f64
      affine.store %ratio, %A[%i, %j] : memref<700x700xf64>
    }
    affine.for %k = 0 to affine_map<(i) -> (i)>(%i) {
      %0 = affine.load %A[%i, %k] : memref<700x700xf64>
      %1 = arith.mulf %0, %0 : f64
      %2 = affine.load %A[%i, %i] : memref<700x700xf64>
      %3 = arith.subf %2, %1 : f64
      affine.store %3, %A[%i, %i] : memref<700x700xf64>
    }
    %square = affine.load %A[%i, %i] : memref<700x700xf64>
    %root = math.sqrt %square : f64
    affine.store %root, %A[%i, %i] : memref<700x700xf64>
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
  %c16_i64 = arith.constant 16 : i64
  %A = memref.alloc() : memref<700x700xf64>
  %A_row = memref.collapse_shape %A [[0, 1]] : memref<700x700xf64> into memref<490000xf64>
  %A_flat = memref.cast %A_row : memref<490000xf64> to memref<?xf64>
  %fastest, %checksum = scf.for %rep = %c0 to %c3 step %c1 iter_args(%best = %never, %check_0 = %c0_i64) -> (f64, i64) {
    %rep_i64 = arith.index_cast %rep : index to i64
    %seed = arith.muli %rep_i64, %c16_i64 : i64
    %seed_1 = arith.addi %seed, %c1_i64 : i64
    func.call @fill_f64(%A_flat, %seed_1) : (memref<?xf64>, i64) -> ()
    %start = func.call @rtclock() : () -> f64
    func.call @kernel(%A) : (memref<700x700xf64>) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %better = arith.minimumf %best, %time : f64
    %check_1 = func.call @hash_f64(%A_flat, %check_0) : (memref<?xf64>, i64) -> i64
    scf.yield %better, %check_1 : f64, i64
  }
  func.call @printF64(%fastest) : (f64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printI64(%checksum) : (i64) -> ()
  func.call @printNewline() : () -> ()
  memref.dealloc %A : memref<700x700xf64>
  return
}

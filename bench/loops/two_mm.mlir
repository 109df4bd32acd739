// D = alpha * A * B * C + beta * D, through a temporary.

func.func @kernel(
    %A: memref<?x?xf64>,
    %B: memref<?x?xf64>,
    %C: memref<?x?xf64>,
    %D: memref<?x?xf64>,
    %tmp: memref<?x?xf64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %alpha = arith.constant 1.5 : f64
  %beta = arith.constant 1.2 : f64
  %ni = memref.dim %A, %c0 : memref<?x?xf64>
  %nk = memref.dim %A, %c1 : memref<?x?xf64>
  %nj = memref.dim %B, %c1 : memref<?x?xf64>
  %nl = memref.dim %C, %c1 : memref<?x?xf64>
  affine.for %i = 0 to %ni {
    affine.for %j = 0 to %nj {
      affine.store %zero, %tmp[%i, %j] : memref<?x?xf64>
      affine.for %k = 0 to %nk {
        %a = affine.load %A[%i, %k] : memref<?x?xf64>
        %scaled = arith.mulf %alpha, %a : f64
        %b = affine.load %B[%k, %j] : memref<?x?xf64>
        %product = arith.mulf %scaled, %b : f64
        %old = affine.load %tmp[%i, %j] : memref<?x?xf64>
        %new = arith.addf %old, %product : f64
        affine.store %new, %tmp[%i, %j] : memref<?x?xf64>
      }
    }
  }
  affine.for %i = 0 to %ni {
    affine.for %j = 0 to %nl {
      %d = affine.load %D[%i, %j] : memref<?x?xf64>
      %scaled = arith.mulf %d, %beta : f64
      affine.store %scaled, %D[%i, %j] : memref<?x?xf64>
      affine.for %k = 0 to %nj {
        %t = affine.load %tmp[%i, %k] : memref<?x?xf64>
        %c = affine.load %C[%k, %j] : memref<?x?xf64>
        %product = arith.mulf %t, %c : f64
        %old = affine.load %D[%i, %j] : memref<?x?xf64>
        %new = arith.addf %old, %product : f64
        affine.store %new, %D[%i, %j] : memref<?x?xf64>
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

// Indexed from a zero that comes from the clock, so that no compiler sees these as constants.
memref.global "private" constant @params : memref<5xindex> = dense<[300, 330, 350, 370, 0]>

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
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c2_i64 = arith.constant 2 : i64
  %c3_i64 = arith.constant 3 : i64
  %c4_i64 = arith.constant 4 : i64
  %c5_i64 = arith.constant 5 : i64
  %c16_i64 = arith.constant 16 : i64
  %tiny = arith.constant 1.0e-30 : f64
  %params = memref.get_global @params : memref<5xindex>
  %now = func.call @rtclock() : () -> f64
  %nothing = arith.mulf %now, %tiny : f64
  %zero_i64 = arith.fptosi %nothing : f64 to i64
  %zero = arith.index_cast %zero_i64 : i64 to index
  %n300 = memref.load %params[%zero] : memref<5xindex>
  %at1 = arith.addi %zero, %c1 : index
  %n330 = memref.load %params[%at1] : memref<5xindex>
  %at2 = arith.addi %zero, %c2 : index
  %n350 = memref.load %params[%at2] : memref<5xindex>
  %at3 = arith.addi %zero, %c3 : index
  %n370 = memref.load %params[%at3] : memref<5xindex>
  %A = memref.alloc(%n300, %n330) : memref<?x?xf64>
  %A_flat = memref.collapse_shape %A [[0, 1]] : memref<?x?xf64> into memref<?xf64>
  %B = memref.alloc(%n330, %n350) : memref<?x?xf64>
  %B_flat = memref.collapse_shape %B [[0, 1]] : memref<?x?xf64> into memref<?xf64>
  %C = memref.alloc(%n350, %n370) : memref<?x?xf64>
  %C_flat = memref.collapse_shape %C [[0, 1]] : memref<?x?xf64> into memref<?xf64>
  %D = memref.alloc(%n300, %n370) : memref<?x?xf64>
  %D_flat = memref.collapse_shape %D [[0, 1]] : memref<?x?xf64> into memref<?xf64>
  %tmp = memref.alloc(%n300, %n350) : memref<?x?xf64>
  %tmp_flat = memref.collapse_shape %tmp [[0, 1]] : memref<?x?xf64> into memref<?xf64>
  %fastest, %checksum = scf.for %rep = %c0 to %c3 step %c1 iter_args(%best = %never, %check_0 = %c0_i64) -> (f64, i64) {
    %rep_i64 = arith.index_cast %rep : index to i64
    %seed = arith.muli %rep_i64, %c16_i64 : i64
    %seed_1 = arith.addi %seed, %c1_i64 : i64
    func.call @fill_f64(%A_flat, %seed_1) : (memref<?xf64>, i64) -> ()
    %seed_2 = arith.addi %seed, %c2_i64 : i64
    func.call @fill_f64(%B_flat, %seed_2) : (memref<?xf64>, i64) -> ()
    %seed_3 = arith.addi %seed, %c3_i64 : i64
    func.call @fill_f64(%C_flat, %seed_3) : (memref<?xf64>, i64) -> ()
    %seed_4 = arith.addi %seed, %c4_i64 : i64
    func.call @fill_f64(%D_flat, %seed_4) : (memref<?xf64>, i64) -> ()
    %seed_5 = arith.addi %seed, %c5_i64 : i64
    func.call @fill_f64(%tmp_flat, %seed_5) : (memref<?xf64>, i64) -> ()
    %start = func.call @rtclock() : () -> f64
    func.call @kernel(%A, %B, %C, %D, %tmp) : (memref<?x?xf64>, memref<?x?xf64>, memref<?x?xf64>, memref<?x?xf64>, memref<?x?xf64>) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %better = arith.minimumf %best, %time : f64
    %check_1 = func.call @hash_f64(%D_flat, %check_0) : (memref<?xf64>, i64) -> i64
    scf.yield %better, %check_1 : f64, i64
  }
  func.call @printF64(%fastest) : (f64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printI64(%checksum) : (i64) -> ()
  func.call @printNewline() : () -> ()
  memref.dealloc %A : memref<?x?xf64>
  memref.dealloc %B : memref<?x?xf64>
  memref.dealloc %C : memref<?x?xf64>
  memref.dealloc %D : memref<?x?xf64>
  memref.dealloc %tmp : memref<?x?xf64>
  return
}

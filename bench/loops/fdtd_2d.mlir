// Finite-difference time-domain steps of an electromagnetic field on a plane.

func.func @kernel(
    %ex: memref<?x?xf32>,
    %ey: memref<?x?xf32>,
    %hz: memref<?x?xf32>,
    %source: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %half = arith.constant 0.5 : f32
  %gain = arith.constant 0.7 : f32
  %steps = memref.dim %source, %c0 : memref<?xf32>
  %nx = memref.dim %hz, %c0 : memref<?x?xf32>
  %ny = memref.dim %hz, %c1 : memref<?x?xf32>
  affine.for %t = 0 to %steps {
    affine.for %j = 0 to %ny {
      %0 = affine.load %source[%t] : memref<?xf32>
      affine.store %0, %ey[0, %j] : memref<?x?xf32>
    }
    affine.for %i = 1 to %nx {
      affine.for %j = 0 to %ny {
        %0 = affine.load %hz[%i, %j] : memref<?x?xf32>
        %1 = affine.load %hz[%i - 1, %j] : memref<?x?xf32>
        %2 = arith.subf %0, %1 : f32
        %3 = arith.mulf %half, %2 : f32
        %4 = affine.load %ey[%i, %j] : memref<?x?xf32>
        %5 = arith.subf %4, %3 : f32
        affine.store %5, %ey[%i, %j] : memref<?x?xf32>
      }
    }
    affine.for %i = 0 to %nx {
      affine.for %j = 1 to %ny {
        %0 = affine.load %hz[%i, %j] : memref<?x?xf32>
        %1 = affine.load %hz[%i, %j - 1] : memref<?x?xf32>
        %2 = arith.subf %0, %1 : f32
        %3 = arith.mulf %half, %2 : f32
        %4 = affine.load %ex[%i, %j] : memref<?x?xf32>
        %5 = arith.subf %4, %3 : f32
        affine.store %5, %ex[%i, %j] : memref<?x?xf32>
      }
    }
    affine.for %i = 0 to affine_map<()[n] -> (n - 1)>()[%nx] {
      affine.for %j = 0 to affine_map<()[n] -> (n - 1)>()[%ny] {
        %0 = affine.load %ex[%i, %j + 1] : memref<?x?xf32>
        %1 = affine.load %ex[%i, %j] : memref<?x?xf32>
        %2 = arith.subf %0, %1 : f32
        %3 = affine.load %ey[%i + 1, %j] : memref<?x?xf32>
        %4 = arith.addf %2, %3 : f32
        %5 = affine.load %ey[%i, %j] : memref<?x?xf32>
        %6 = arith.subf %4, %5 : f32
        %7 = arith.mulf %gain, %6 : f32
        %8 = affine.load %hz[%i, %j] : memref<?x?xf32>
        %9 = arith.subf %8, %7 : f32
        affine.store %9, %hz[%i, %j] : memref<?x?xf32>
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
memref.global "private" constant @params : memref<4xindex> = dense<[400, 600, 200, 0]>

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
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c2_i64 = arith.constant 2 : i64
  %c3_i64 = arith.constant 3 : i64
  %c4_i64 = arith.constant 4 : i64
  %c16_i64 = arith.constant 16 : i64
  %tiny = arith.constant 1.0e-30 : f64
  %params = memref.get_global @params : memref<4xindex>
  %now = func.call @rtclock() : () -> f64
  %nothing = arith.mulf %now, %tiny : f64
  %zero_i64 = arith.fptosi %nothing : f64 to i64
  %zero = arith.index_cast %zero_i64 : i64 to index
  %n400 = memref.load %params[%zero] : memref<4xindex>
  %at1 = arith.addi %zero, %c1 : index
  %n600 = memref.load %params[%at1] : memref<4xindex>
  %at2 = arith.addi %zero, %c2 : index
  %n200 = memref.load %params[%at2] : memref<4xindex>
  %ex = memref.alloc(%n400, %n600) : memref<?x?xf32>
  %ex_flat = memref.collapse_shape %ex [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %ey = memref.alloc(%n400, %n600) : memref<?x?xf32>
  %ey_flat = memref.collapse_shape %ey [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %hz = memref.alloc(%n400, %n600) : memref<?x?xf32>
  %hz_flat = memref.collapse_shape %hz [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %source = memref.alloc(%n200) : memref<?xf32>
  %fastest, %checksum = scf.for %rep = %c0 to %c3 step %c1 iter_args(%best = %never, %check_0 = %c0_i64) -> (f64, i64) {
    %rep_i64 = arith.index_cast %rep : index to i64
    %seed = arith.muli %rep_i64, %c16_i64 : i64
    %seed_1 = arith.addi %seed, %c1_i64 : i64
    func.call @fill_f32(%ex_flat, %seed_1) : (memref<?xf32>, i64) -> ()
    %seed_2 = arith.addi %seed, %c2_i64 : i64
    func.call @fill_f32(%ey_flat, %seed_2) : (memref<?xf32>, i64) -> ()
    %seed_3 = arith.addi %seed, %c3_i64 : i64
    func.call @fill_f32(%hz_flat, %seed_3) : (memref<?xf32>, i64) -> ()
    %seed_4 = arith.addi %seed, %c4_i64 : i64
    func.call @fill_f32(%source, %seed_4) : (memref<?xf32>, i64) -> ()
    %start = func.call @rtclock() : () -> f64
    func.call @kernel(%ex, %ey, %hz, %source) : (memref<?x?xf32>, memref<?x?xf32>, memref<?x?xf32>, memref<?xf32>) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %better = arith.minimumf %best, %time : f64
    %check_1 = func.call @hash_f32(%ex_flat, %check_0) : (memref<?xf32>, i64) -> i64
    %check_2 = func.call @hash_f32(%ey_flat, %check_1) : (memref<?xf32>, i64) -> i64
    %check_3 = func.call @hash_f32(%hz_flat, %check_2) : (memref<?xf32>, i64) -> i64
    scf.yield %better, %check_3 : f64, i64
  }
  func.call @printF64(%fastest) : (f64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printI64(%checksum) : (i64) -> ()
  func.call @printNewline() : () -> ()
  memref.dealloc %ex : memref<?x?xf32>
  memref.dealloc %ey : memref<?x?xf32>
  memref.dealloc %hz : memref<?x?xf32>
  memref.dealloc %source : memref<?xf32>
  return
}

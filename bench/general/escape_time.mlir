// Escape times of points under z * z + c: an scf.while of uneven length for each.

func.func @kernel(%real: memref<?xf64>, %imaginary: memref<?xf64>, %times: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %four = arith.constant 4.0 : f64
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %limit = arith.constant 256 : i32
  %n = memref.dim %times, %c0 : memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %cx = memref.load %real[%i] : memref<?xf64>
    %cy = memref.load %imaginary[%i] : memref<?xf64>
    %end:3 = scf.while (%x = %zero, %y = %zero, %steps = %none) : (f64, f64, i32) -> (f64, f64, i32) {
      %xx = arith.mulf %x, %x : f64
      %yy = arith.mulf %y, %y : f64
      %norm = arith.addf %xx, %yy : f64
      %inside = arith.cmpf ole, %norm, %four : f64
      %early = arith.cmpi slt, %steps, %limit : i32
      %again = arith.andi %inside, %early : i1
      scf.condition(%again) %x, %y, %steps : f64, f64, i32
    } do {
    ^bb0(%x: f64, %y: f64, %steps: i32):
      %xx = arith.mulf %x, %x : f64
      %yy = arith.mulf %y, %y : f64
      %xy = arith.mulf %x, %y : f64
      %difference = arith.subf %xx, %yy : f64
      %twice = arith.addf %xy, %xy : f64
      %next_x = arith.addf %difference, %cx : f64
      %next_y = arith.addf %twice, %cy : f64
      %more = arith.addi %steps, %one : i32
      scf.yield %next_x, %next_y, %more : f64, f64, i32
    }
    memref.store %end#2, %times[%i] : memref<?xi32>
  }
  return
}

// Driver: three timed calls on fresh pseudo-random data; prints the best time, then a checksum.
func.func private @rtclock() -> f64
func.func private @printF64(f64)
func.func private @printI64(i64)
func.func private @printNewline()

// Indexed from a zero that comes from the clock, so that no compiler sees these as constants.
memref.global "private" constant @params : memref<2xindex> = dense<[150000, 0]>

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

func.func private @fill_i32(%m: memref<?xi32>, %seed: i64) {
  %c32_i64 = arith.constant 32 : i64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %big_i64 = arith.constant 0x9E3779B97F4A7C15 : i64
  %big_i64_1 = arith.constant 0xD6E8FEB86659FD93 : i64
  %base = arith.shli %seed, %c32_i64 : i64
  %0 = memref.dim %m, %c0 : memref<?xi32>
  scf.for %i = %c0 to %0 step %c1 {
    %1 = arith.index_cast %i : index to i64
    %2 = arith.addi %base, %1 : i64
    %x = arith.muli %2, %big_i64 : i64
    %3 = arith.shrui %x, %c32_i64 : i64
    %4 = arith.xori %x, %3 : i64
    %z = arith.muli %4, %big_i64_1 : i64
    %5 = arith.shrui %z, %c32_i64 : i64
    %6 = arith.trunci %5 : i64 to i32
    memref.store %6, %m[%i] : memref<?xi32>
  }
  return
}

func.func private @hash_i32(%m: memref<?xi32>, %h: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %big_i64 = arith.constant 0x9E3779B97F4A7C15 : i64
  %c32_i64 = arith.constant 32 : i64
  %0 = memref.dim %m, %c0 : memref<?xi32>
  %h_2 = scf.for %i = %c0 to %0 step %c1 iter_args(%h_1 = %h) -> (i64) {
    %1 = memref.load %m[%i] : memref<?xi32>
    %2 = arith.extui %1 : i32 to i64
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
  %c16_i64 = arith.constant 16 : i64
  %tiny = arith.constant 1.0e-30 : f64
  %params = memref.get_global @params : memref<2xindex>
  %now = func.call @rtclock() : () -> f64
  %nothing = arith.mulf %now, %tiny : f64
  %zero_i64 = arith.fptosi %nothing : f64 to i64
  %zero = arith.index_cast %zero_i64 : i64 to index
  %n150000 = memref.load %params[%zero] : memref<2xindex>
  %real = memref.alloc(%n150000) : memref<?xf64>
  %imaginary = memref.alloc(%n150000) : memref<?xf64>
  %times = memref.alloc(%n150000) : memref<?xi32>
  %fastest, %checksum = scf.for %rep = %c0 to %c3 step %c1 iter_args(%best = %never, %check_0 = %c0_i64) -> (f64, i64) {
    %rep_i64 = arith.index_cast %rep : index to i64
    %seed = arith.muli %rep_i64, %c16_i64 : i64
    %seed_1 = arith.addi %seed, %c1_i64 : i64
    func.call @fill_f64(%real, %seed_1) : (memref<?xf64>, i64) -> ()
    %seed_2 = arith.addi %seed, %c2_i64 : i64
    func.call @fill_f64(%imaginary, %seed_2) : (memref<?xf64>, i64) -> ()
    %seed_3 = arith.addi %seed, %c3_i64 : i64
    func.call @fill_i32(%times, %seed_3) : (memref<?xi32>, i64) -> ()
    %start = func.call @rtclock() : () -> f64
    func.call @kernel(%real, %imaginary, %times) : (memref<?xf64>, memref<?xf64>, memref<?xi32>) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %better = arith.minimumf %best, %time : f64
    %check_1 = func.call @hash_i32(%times, %check_0) : (memref<?xi32>, i64) -> i64
    scf.yield %better, %check_1 : f64, i64
  }
  func.call @printF64(%fastest) : (f64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printI64(%checksum) : (i64) -> ()
  func.call @printNewline() : () -> ()
  memref.dealloc %real : memref<?xf64>
  memref.dealloc %imaginary : memref<?xf64>
  memref.dealloc %times : memref<?xi32>
  return
}

// Adds a 130 MB matrix, turned a quarter by a view with a negative stride, to another.

func.func @kernel(%source: memref<?x?xf64>, %target: memref<?x?xf64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %source, %c0 : memref<?x?xf64>
  %columns = memref.dim %source, %c1 : memref<?x?xf64>
  %last_row = arith.subi %rows, %c1 : index
  %corner = arith.muli %last_row, %columns : index
  %up = arith.subi %c0, %columns : index
  %turned = memref.reinterpret_cast %source to offset: [%corner], sizes: [%columns, %rows], strides: [%c1, %up]
      : memref<?x?xf64> to memref<?x?xf64, strided<[?, ?], offset: ?>>
  scf.for %i = %c0 to %columns step %c1 {
    scf.for %j = %c0 to %rows step %c1 {
      %0 = memref.load %turned[%i, %j] : memref<?x?xf64, strided<[?, ?], offset: ?>>
      %1 = memref.load %target[%i, %j] : memref<?x?xf64>
      %2 = arith.addf %0, %1 : f64
      memref.store %2, %target[%i, %j] : memref<?x?xf64>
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
memref.global "private" constant @params : memref<3xindex> = dense<[4000, 4100, 0]>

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
  %c16_i64 = arith.constant 16 : i64
  %tiny = arith.constant 1.0e-30 : f64
  %params = memref.get_global @params : memref<3xindex>
  %now = func.call @rtclock() : () -> f64
  %nothing = arith.mulf %now, %tiny : f64
  %zero_i64 = arith.fptosi %nothing : f64 to i64
  %zero = arith.index_cast %zero_i64 : i64 to index
  %n4000 = memref.load %params[%zero] : memref<3xindex>
  %at1 = arith.addi %zero, %c1 : index
  %n4100 = memref.load %params[%at1] : memref<3xindex>
  %source = memref.alloc(%n4000, %n4100) : memref<?x?xf64>
  %source_flat = memref.collapse_shape %source [[0, 1]] : memref<?x?xf64> into memref<?xf64>
  %target = memref.alloc(%n4100, %n4000) : memref<?x?xf64>
  %target_flat = memref.collapse_shape %target [[0, 1]] : memref<?x?xf64> into memref<?xf64>
  %fastest, %checksum = scf.for %rep = %c0 to %c3 step %c1 iter_args(%best = %never, %check_0 = %c0_i64) -> (f64, i64) {
    %rep_i64 = arith.index_cast %rep : index to i64
    %seed = arith.muli %rep_i64, %c16_i64 : i64
    %seed_1 = arith.addi %seed, %c1_i64 : i64
    func.call @fill_f64(%source_flat, %seed_1) : (memref<?xf64>, i64) -> ()
    %seed_2 = arith.addi %seed, %c2_i64 : i64
    func.call @fill_f64(%target_flat, %seed_2) : (memref<?xf64>, i64) -> ()
    %start = func.call @rtclock() : () -> f64
    func.call @kernel(%source, %target) : (memref<?x?xf64>, memref<?x?xf64>) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %better = arith.minimumf %best, %time : f64
    %check_1 = func.call @hash_f64(%target_flat, %check_0) : (memref<?xf64>, i64) -> i64
    scf.yield %better, %check_1 : f64, i64
  }
  func.call @printF64(%fastest) : (f64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printI64(%checksum) : (i64) -> ()
  func.call @printNewline() : () -> ()
  memref.dealloc %source : memref<?x?xf64>
  memref.dealloc %target : memref<?x?xf64>
  return
}

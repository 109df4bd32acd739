// Edit distance between two strings over four letters, by dynamic programming on one row.

func.func @kernel(%left: memref<?xi8>, %right: memref<?xi8>, %row: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %letters = arith.constant 3 : i8
  %m = memref.dim %left, %c0 : memref<?xi8>
  %n = memref.dim %right, %c0 : memref<?xi8>
  scf.for %j = %c0 to %n step %c1 {
    %0 = arith.index_cast %j : index to i32
    %1 = arith.addi %0, %one : i32
    memref.store %1, %row[%j] : memref<?xi32>
  }
  scf.for %i = %c0 to %m step %c1 {
    %a_byte = memref.load %left[%i] : memref<?xi8>
    %a = arith.andi %a_byte, %letters : i8
    %corner = arith.index_cast %i : index to i32
    %edge = arith.addi %corner, %one : i32
    %last:2 = scf.for %j = %c0 to %n step %c1 iter_args(%diagonal = %corner, %before = %edge) -> (i32, i32) {
      %b_byte = memref.load %right[%j] : memref<?xi8>
      %b = arith.andi %b_byte, %letters : i8
      %differ = arith.cmpi ne, %a, %b : i8
      %cost = arith.extui %differ : i1 to i32
      %replace = arith.addi %diagonal, %cost : i32
      %above = memref.load %row[%j] : memref<?xi32>
      %nearer = arith.minsi %above, %before : i32
      %skip = arith.addi %nearer, %one : i32
      %distance = arith.minsi %replace, %skip : i32
      memref.store %distance, %row[%j] : memref<?xi32>
      scf.yield %above, %distance : i32, i32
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
memref.global "private" constant @params : memref<3xindex> = dense<[5000, 6000, 0]>

func.func private @fill_i8(%m: memref<?xi8>, %seed: i64) {
  %c32_i64 = arith.constant 32 : i64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %big_i64 = arith.constant 0x9E3779B97F4A7C15 : i64
  %big_i64_1 = arith.constant 0xD6E8FEB86659FD93 : i64
  %base = arith.shli %seed, %c32_i64 : i64
  %0 = memref.dim %m, %c0 : memref<?xi8>
  scf.for %i = %c0 to %0 step %c1 {
    %1 = arith.index_cast %i : index to i64
    %2 = arith.addi %base, %1 : i64
    %x = arith.muli %2, %big_i64 : i64
    %3 = arith.shrui %x, %c32_i64 : i64
    %4 = arith.xori %x, %3 : i64
    %z = arith.muli %4, %big_i64_1 : i64
    %5 = arith.shrui %z, %c32_i64 : i64
    %6 = arith.trunci %5 : i64 to i8
    memref.store %6, %m[%i] : memref<?xi8>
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
  %params = memref.get_global @params : memref<3xindex>
  %now = func.call @rtclock() : () -> f64
  %nothing = arith.mulf %now, %tiny : f64
  %zero_i64 = arith.fptosi %nothing : f64 to i64
  %zero = arith.index_cast %zero_i64 : i64 to index
  %n5000 = memref.load %params[%zero] : memref<3xindex>
  %at1 = arith.addi %zero, %c1 : index
  %n6000 = memref.load %params[%at1] : memref<3xindex>
  %left = memref.alloc(%n5000) : memref<?xi8>
  %right = memref.alloc(%n6000) : memref<?xi8>
  %row = memref.alloc(%n6000) : memref<?xi32>
  %fastest, %checksum = scf.for %rep = %c0 to %c3 step %c1 iter_args(%best = %never, %check_0 = %c0_i64) -> (f64, i64) {
    %rep_i64 = arith.index_cast %rep : index to i64
    %seed = arith.muli %rep_i64, %c16_i64 : i64
    %seed_1 = arith.addi %seed, %c1_i64 : i64
    func.call @fill_i8(%left, %seed_1) : (memref<?xi8>, i64) -> ()
    %seed_2 = arith.addi %seed, %c2_i64 : i64
    func.call @fill_i8(%right, %seed_2) : (memref<?xi8>, i64) -> ()
    %seed_3 = arith.addi %seed, %c3_i64 : i64
    func.call @fill_i32(%row, %seed_3) : (memref<?xi32>, i64) -> ()
    %start = func.call @rtclock() : () -> f64
    func.call @kernel(%left, %right, %row) : (memref<?xi8>, memref<?xi8>, memref<?xi32>) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %better = arith.minimumf %best, %time : f64
    %check_1 = func.call @hash_i32(%row, %check_0) : (memref<?xi32>, i64) -> i64
    scf.yield %better, %check_1 : f64, i64
  }
  func.call @printF64(%fastest) : (f64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printI64(%checksum) : (i64) -> ()
  func.call @printNewline() : () -> ()
  memref.dealloc %left : memref<?xi8>
  memref.dealloc %right : memref<?xi8>
  memref.dealloc %row : memref<?xi32>
  return
}

// Layer normalisation of rows: mean, variance, then a scale and a shift.

#both = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>

func.func @kernel(
    %X: memref<?x?xf32>,
    %gamma: memref<?xf32>,
    %beta: memref<?xf32>,
    %Y: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %epsilon = arith.constant 1.0e-05 : f32
  %rows = memref.dim %X, %c0 : memref<?x?xf32>
  %columns = memref.dim %X, %c1 : memref<?x?xf32>
  %columns_i64 = arith.index_cast %columns : index to i64
  %count = arith.sitofp %columns_i64 : i64 to f32
  %sums = memref.alloc(%rows) : memref<?xf32>
  %squares = memref.alloc(%rows) : memref<?xf32>
  linalg.fill ins(%zero : f32) outs(%sums : memref<?xf32>)
  linalg.fill ins(%zero : f32) outs(%squares : memref<?xf32>)
  linalg.reduce { arith.addf } ins(%X : memref<?x?xf32>) outs(%sums : memref<?xf32>) dimensions = [1]
  linalg.generic {indexing_maps = [#both, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%X, %sums : memref<?x?xf32>, memref<?xf32>)
      outs(%squares : memref<?xf32>) {
  ^bb0(%x: f32, %sum: f32, %partial: f32):
    %mean = arith.divf %sum, %count : f32
    %centred = arith.subf %x, %mean : f32
    %square = arith.mulf %centred, %centred : f32
    %next = arith.addf %partial, %square : f32
    linalg.yield %next : f32
  }
  linalg.generic {
      indexing_maps = [#both, #row, #row, #column, #column, #both],
      iterator_types = ["parallel", "parallel"]}
      ins(%X, %sums, %squares, %gamma, %beta
          : memref<?x?xf32>, memref<?xf32>, memref<?xf32>, memref<?xf32>, memref<?xf32>)
      outs(%Y : memref<?x?xf32>) {
  ^bb0(%x: f32, %sum: f32, %square: f32, %scale: f32, %shift: f32, %unused: f32):
    %mean = arith.divf %sum, %count : f32
    %variance = arith.divf %square, %count : f32
    %padded = arith.addf %variance, %epsilon : f32
    %deviation = math.sqrt %padded : f32
    %centred = arith.subf %x, %mean : f32
    %normal = arith.divf %centred, %deviation : f32
    %scaled = arith.mulf %normal, %scale : f32
    %shifted = arith.addf %scaled, %shift : f32
    linalg.yield %shifted : f32
  }
  memref.dealloc %sums : memref<?xf32>
  memref.dealloc %squares : memref<?xf32>
  return
}

// Driver: three timed calls on fresh pseudo-random data; prints the best time, then a checksum.
func.func private @rtclock() -> f64
func.func private @printF64(f64)
func.func private @printI64(i64)
func.func private @printNewline()

// Indexed from a zero that comes from the clock, so that no compiler sees these as constants.
memref.global "private" constant @params : memref<3xindex> = dense<[12000, 768, 0]>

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
  %c4_i64 = arith.constant 4 : i64
  %c16_i64 = arith.constant 16 : i64
  %tiny = arith.constant 1.0e-30 : f64
  %params = memref.get_global @params : memref<3xindex>
  %now = func.call @rtclock() : () -> f64
  %nothing = arith.mulf %now, %tiny : f64
  %zero_i64 = arith.fptosi %nothing : f64 to i64
  %zero = arith.index_cast %zero_i64 : i64 to index
  %n12000 = memref.load %params[%zero] : memref<3xindex>
  %at1 = arith.addi %zero, %c1 : index
  %n768 = memref.load %params[%at1] : memref<3xindex>
  %X = memref.alloc(%n12000, %n768) : memref<?x?xf32>
  %X_flat = memref.collapse_shape %X [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %gamma = memref.alloc(%n768) : memref<?xf32>
  %beta = memref.alloc(%n768) : memref<?xf32>
  %Y = memref.alloc(%n12000, %n768) : memref<?x?xf32>
  %Y_flat = memref.collapse_shape %Y [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %fastest, %checksum = scf.for %rep = %c0 to %c3 step %c1 iter_args(%best = %never, %check_0 = %c0_i64) -> (f64, i64) {
    %rep_i64 = arith.index_cast %rep : index to i64
    %seed = arith.muli %rep_i64, %c16_i64 : i64
    %seed_1 = arith.addi %seed, %c1_i64 : i64
    func.call @fill_f32(%X_flat, %seed_1) : (memref<?xf32>, i64) -> ()
    %seed_2 = arith.addi %seed, %c2_i64 : i64
    func.call @fill_f32(%gamma, %seed_2) : (memref<?xf32>, i64) -> ()
    %seed_3 = arith.addi %seed, %c3_i64 : i64
    func.call @fill_f32(%beta, %seed_3) : (memref<?xf32>, i64) -> ()
    %seed_4 = arith.addi %seed, %c4_i64 : i64
    func.call @fill_f32(%Y_flat, %seed_4) : (memref<?xf32>, i64) -> ()
    %start = func.call @rtclock() : () -> f64
    func.call @kernel(%X, %gamma, %beta, %Y) : (memref<?x?xf32>, memref<?xf32>, memref<?xf32>, memref<?x?xf32>) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %better = arith.minimumf %best, %time : f64
    %check_1 = func.call @hash_f32(%Y_flat, %check_0) : (memref<?xf32>, i64) -> i64
    scf.yield %better, %check_1 : f64, i64
  }
  func.call @printF64(%fastest) : (f64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printI64(%checksum) : (i64) -> ()
  func.call @printNewline() : () -> ()
  memref.dealloc %X : memref<?x?xf32>
  memref.dealloc %gamma : memref<?xf32>
  memref.dealloc %beta : memref<?xf32>
  memref.dealloc %Y : memref<?x?xf32>
  return
}

// Quantised linalg.matmul: 8-bit operands with zero points, summed in 32 bits.

func.func @kernel(%A: memref<384x640xi8>, %B: memref<640x500xi8>, %C: memref<384x500xi32>) {
  %zero = arith.constant 0 : i32
  %a_zero = arith.constant 3 : i32
  %b_zero = arith.constant -5 : i32
  linalg.fill ins(%zero : i32) outs(%C : memref<384x500xi32>)
  linalg.quantized_matmul ins(%A, %B, %a_zero, %b_zero : memref<384x640xi8>, memref<640x500xi8>, i32, i32)
      outs(%C : memref<384x500xi32>)
  return
}

// Driver: three timed calls on fresh pseudo-random data; prints the best time, then a checksum.
func.func private @rtclock() -> f64
func.func private @printF64(f64)
func.func private @printI64(i64)
func.func private @printNewline()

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
  %A = memref.alloc() : memref<384x640xi8>
  %A_row = memref.collapse_shape %A [[0, 1]] : memref<384x640xi8> into memref<245760xi8>
  %A_flat = memref.cast %A_row : memref<245760xi8> to memref<?xi8>
  %B = memref.alloc() : memref<640x500xi8>
  %B_row = memref.collapse_shape %B [[0, 1]] : memref<640x500xi8> into memref<320000xi8>
  %B_flat = memref.cast %B_row : memref<320000xi8> to memref<?xi8>
  %C = memref.alloc() : memref<384x500xi32>
  %C_row = memref.collapse_shape %C [[0, 1]] : memref<384x500xi32> into memref<192000xi32>
  %C_flat = memref.cast %C_row : memref<192000xi32> to memref<?xi32>
  %fastest, %checksum = scf.for %rep = %c0 to %c3 step %c1 iter_args(%best = %never, %check_0 = %c0_i64) -> (f64, i64) {
    %rep_i64 = arith.index_cast %rep : index to i64
    %seed = arith.muli %rep_i64, %c16_i64 : i64
    %seed_1 = arith.addi %seed, %c1_i64 : i64
    func.call @fill_i8(%A_flat, %seed_1) : (memref<?xi8>, i64) -> ()
    %seed_2 = arith.addi %seed, %c2_i64 : i64
    func.call @fill_i8(%B_flat, %seed_2) : (memref<?xi8>, i64) -> ()
    %seed_3 = arith.addi %seed, %c3_i64 : i64
    func.call @fill_i32(%C_flat, %seed_3) : (memref<?xi32>, i64) -> ()
    %start = func.call @rtclock() : () -> f64
    func.call @kernel(%A, %B, %C) : (memref<384x640xi8>, memref<640x500xi8>, memref<384x500xi32>) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %better = arith.minimumf %best, %time : f64
    %check_1 = func.call @hash_i32(%C_flat, %check_0) : (memref<?xi32>, i64) -> i64
    scf.yield %better, %check_1 : f64, i64
  }
  func.call @printF64(%fastest) : (f64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printI64(%checksum) : (i64) -> ()
  func.call @printNewline() : () -> ()
  memref.dealloc %A : memref<384x640xi8>
  memref.dealloc %B : memref<640x500xi8>
  memref.dealloc %C : memref<384x500xi32>
  return
}

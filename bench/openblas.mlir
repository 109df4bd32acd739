// A 1024 x 1024 f32 linalg.matmul against OpenBLAS's sgemm, in one run:
//
//   memrun bench/openblas.mlir --fast-math --shared-libs=libopenblas.so.0
//
// Prints the best time of each in seconds, then memrun's speed as a share of OpenBLAS's. Each side
// runs all its rounds together, since the other's idle threads spin for a while.

!matrix = memref<1024x1024xf32>

func.func private @rtclock() -> f64
func.func private @usleep(i32) -> i32
llvm.func @cblas_sgemm(i32, i32, i32, i32, i32, i32, f32, !llvm.ptr, i32, !llvm.ptr, i32, f32, !llvm.ptr, i32)

func.func private @ours(%a: !matrix, %b: !matrix, %c: !matrix) {
  linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%c : !matrix)
  return
}

func.func private @address_of(%matrix: !matrix) -> !llvm.ptr {
  %index = memref.extract_aligned_pointer_as_index %matrix : !matrix -> index
  %integer = arith.index_cast %index : index to i64
  %pointer = llvm.inttoptr %integer : i64 to !llvm.ptr
  return %pointer : !llvm.ptr
}

func.func private @theirs(%a: !matrix, %b: !matrix, %c: !matrix) {
  %row_major = arith.constant 101 : i32
  %as_is = arith.constant 111 : i32
  %n = arith.constant 1024 : i32
  %one = arith.constant 1.0 : f32
  %pa = func.call @address_of(%a) : (!matrix) -> !llvm.ptr
  %pb = func.call @address_of(%b) : (!matrix) -> !llvm.ptr
  %pc = func.call @address_of(%c) : (!matrix) -> !llvm.ptr
  llvm.call @cblas_sgemm(%row_major, %as_is, %as_is, %n, %n, %n, %one, %pa, %n, %pb, %n, %one, %pc, %n)
      : (i32, i32, i32, i32, i32, i32, f32, !llvm.ptr, i32, !llvm.ptr, i32, f32, !llvm.ptr, i32) -> ()
  return
}

func.func private @best_time(%multiply: (!matrix, !matrix, !matrix) -> (),
                             %a: !matrix, %b: !matrix, %c: !matrix) -> f64 {
  %settle = arith.constant 300000 : i32
  %slept = func.call @usleep(%settle) : (i32) -> i32
  %never = arith.constant 1.0e9 : f64
  %best = affine.for %round = 0 to 20 iter_args(%so_far = %never) -> f64 {
    %start = func.call @rtclock() : () -> f64
    func.call_indirect %multiply(%a, %b, %c) : (!matrix, !matrix, !matrix) -> ()
    %stop = func.call @rtclock() : () -> f64
    %time = arith.subf %stop, %start : f64
    %least = arith.minimumf %so_far, %time : f64
    affine.yield %least : f64
  }
  return %best : f64
}

func.func @main() {
  %a = memref.alloc() : !matrix
  %b = memref.alloc() : !matrix
  %c = memref.alloc() : !matrix
  %value = arith.constant 0.25 : f32
  linalg.fill ins(%value : f32) outs(%a : !matrix)
  linalg.fill ins(%value : f32) outs(%b : !matrix)
  linalg.fill ins(%value : f32) outs(%c : !matrix)
  %ours = func.constant @ours : (!matrix, !matrix, !matrix) -> ()
  %theirs = func.constant @theirs : (!matrix, !matrix, !matrix) -> ()
  %our_time = func.call @best_time(%ours, %a, %b, %c)
      : ((!matrix, !matrix, !matrix) -> (), !matrix, !matrix, !matrix) -> f64
  %their_time = func.call @best_time(%theirs, %a, %b, %c)
      : ((!matrix, !matrix, !matrix) -> (), !matrix, !matrix, !matrix) -> f64
  %share = arith.divf %their_time, %our_time : f64
  vector.print %our_time : f64
  vector.print %their_time : f64
  vector.print %share : f64
  memref.dealloc %a : !matrix
  memref.dealloc %b : !matrix
  memref.dealloc %c : !matrix
  return
}

// A stride counts bytes, and may be negative.
!i = vector<4xi32>
!m = vector<4xi1>

func.func @main() {
  %c4_i32 = llvm.mlir.constant(4 : i32) : i32
  %c8_i32 = llvm.mlir.constant(8 : i32) : i32
  %c2_i32 = llvm.mlir.constant(2 : i32) : i32
  %c-4_i32 = llvm.mlir.constant(-4 : i32) : i32
  %a = llvm.mlir.constant(dense<[1, 2, 3, 4]> : !i) : !i
  %b = llvm.mlir.constant(dense<[10, 20, 30, 40]> : !i) : !i
  %all = llvm.mlir.constant(dense<true> : !m) : !m
  %first = llvm.alloca %c4_i32 x i32 {alignment = 16} : (i32) -> !llvm.ptr
  %last = llvm.getelementptr %first[3] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %a, %first : !i, !llvm.ptr
  "llvm.intr.experimental.vp.strided.store"(%b, %first, %c8_i32, %all, %c2_i32)
      : (!i, !llvm.ptr, i32, !m, i32) -> ()
  %0 = "llvm.intr.experimental.vp.strided.load"(%last, %c-4_i32, %all, %c4_i32)
      : (!llvm.ptr, i32, !m, i32) -> !i
  vector.print %0 : !i // CHECK: ( 4, 20, 2, 10 )
  return
}

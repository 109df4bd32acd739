// fault: 9 division by zero
// C cannot be unwound, so qsort runs on; the fault stops the program as soon as it returns.
llvm.func @qsort(!llvm.ptr, i64, i64, !llvm.ptr)
llvm.mlir.global internal @numbers(dense<[3, 0, 2]> : tensor<3xi32>) : !llvm.array<3 x i32>

llvm.func @compare(%a: !llvm.ptr, %b: !llvm.ptr) -> i32 {
  %x = llvm.load %a : !llvm.ptr -> i32
  %y = llvm.load %b : !llvm.ptr -> i32
  %ratio = arith.divsi %x, %y : i32
  llvm.return %ratio : i32
}

llvm.func @main() {
  %numbers = llvm.mlir.addressof @numbers : !llvm.ptr
  %compare = llvm.mlir.addressof @compare : !llvm.ptr
  %count = arith.constant 3 : i64
  %bytes = arith.constant 4 : i64
  llvm.call @qsort(%numbers, %count, %bytes, %compare) : (!llvm.ptr, i64, i64, !llvm.ptr) -> ()
  llvm.return
}

// fault: 8 null pointer
llvm.func @pthread_create(!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
llvm.func @pthread_join(i64, !llvm.ptr) -> i32
llvm.mlir.global internal @thread(0 : i64) : i64

// Its argument is null.
llvm.func @work(%argument: !llvm.ptr) -> !llvm.ptr {
  %result = llvm.load %argument : !llvm.ptr -> !llvm.ptr
  llvm.return %result : !llvm.ptr
}

llvm.func @main() {
  %null = llvm.mlir.zero : !llvm.ptr
  %place = llvm.mlir.addressof @thread : !llvm.ptr
  %work = llvm.mlir.addressof @work : !llvm.ptr
  %0 = llvm.call @pthread_create(%place, %null, %work, %null)
      : (!llvm.ptr, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> i32
  %thread = llvm.load %place : !llvm.ptr -> i64
  %1 = llvm.call @pthread_join(%thread, %null) : (i64, !llvm.ptr) -> i32
  llvm.return
}

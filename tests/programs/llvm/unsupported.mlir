// Valid programs that memrun cannot run say so.
llvm.func @main() {
  // expected-error @+1 {{unsupported}}
  llvm.inline_asm "nop", "" : () -> ()
  llvm.return
}

// -----

llvm.func @main() {
  // expected-error @+1 {{unsupported}}
  %size = llvm.intr.coro.size : i64
  llvm.return
}

// -----

llvm.func @sum(...) {
  %null = llvm.mlir.zero : !llvm.ptr
  // expected-error @+1 {{unsupported}}
  llvm.intr.vastart %null : !llvm.ptr
  llvm.return
}
llvm.func @main() {
  llvm.call @sum() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.return
}

// -----

llvm.mlir.global thread_local @mine(0 : i32) : i32
llvm.func @main() {
  // expected-error @+1 {{unsupported: the thread-local}}
  %p = llvm.mlir.addressof @mine : !llvm.ptr
  llvm.return
}

// -----

llvm.func @main() {
  %null = llvm.mlir.zero : !llvm.ptr
  // expected-error @+1 {{unsupported: an atomic access}}
  %x = llvm.load %null atomic monotonic {alignment = 16} : !llvm.ptr -> i128
  llvm.return
}

// -----

llvm.func @main() {
  %one = llvm.mlir.constant(1 : i32) : i32
  // expected-error @+1 {{has no size}}
  %p = llvm.alloca %one x !llvm.struct<"hidden", opaque> : (i32) -> !llvm.ptr
  llvm.return
}

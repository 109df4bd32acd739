// What LLVM leaves undefined, and memrun reports.
llvm.func @main() {
  %null = llvm.mlir.zero : !llvm.ptr
  // fault: @+1 null pointer
  %x = llvm.load %null : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @main() {
  %null = llvm.mlir.zero : !llvm.ptr
  %one = llvm.mlir.constant(1 : i32) : i32
  // fault: @+1 null pointer
  %x = llvm.atomicrmw add %null, %one monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @main() {
  %null = llvm.mlir.zero : !llvm.ptr
  %one = llvm.mlir.constant(1 : i32) : i32
  // fault: @+1 null pointer
  "llvm.intr.memcpy"(%null, %null, %one) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  llvm.return
}

// -----

llvm.func @main() {
  %null = llvm.mlir.zero : !llvm.ptr
  // fault: @+1 null pointer
  llvm.call %null() : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @main() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %zero = llvm.mlir.zero : i32
  // fault: @+1 division by zero
  %x = llvm.urem %one, %zero : i32
  llvm.return
}

// -----

llvm.func @main() {
  %count = llvm.mlir.constant(0x2000000000000001 : i64) : i64
  // fault: @+1 stack overflow
  %p = llvm.alloca %count x i64 : (i64) -> !llvm.ptr
  llvm.store volatile %count, %p : i64, !llvm.ptr
  llvm.return
}

// -----

llvm.func @main() {
  %false = llvm.mlir.constant(false) : i1
  // fault: @+1 assert
  llvm.intr.assume %false : i1
  llvm.return
}

// -----

llvm.func @main() {
  // fault: @+1 assert: 'llvm.unreachable' was reached
  llvm.unreachable
}

// -----

llvm.func @main() {
  // fault: @+1 assert
  llvm.intr.trap
  llvm.return
}

// -----

llvm.func @main() {
  // fault: @+1 assert
  llvm.intr.debugtrap
  llvm.return
}

// -----

llvm.func @main() {
  // fault: @+1 assert
  llvm.intr.ubsantrap <{failureKind = 1 : i8}>
  llvm.return
}

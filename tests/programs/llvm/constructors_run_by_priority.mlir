// Constructors run from the lowest priority up, and destructors from the highest down.
// That is the ops' definition; upstream 22's runner takes destructors from the lowest up too.
llvm.func @puts(!llvm.ptr) -> i32
llvm.mlir.global private constant @early_text("early\00")
llvm.mlir.global private constant @late_text("late\00")
llvm.mlir.global private @text() : !llvm.ptr {
  %text = llvm.mlir.addressof @early_text : !llvm.ptr
  llvm.return %text : !llvm.ptr
}
llvm.mlir.global_ctors ctors = [@late, @early], priorities = [9 : i32, 0 : i32], data = [#llvm.zero, #llvm.zero]
llvm.mlir.global_dtors dtors = [@early, @late], priorities = [0 : i32, 9 : i32], data = [#llvm.zero, #llvm.zero]

// A global's region has run by the time that any constructor does.
llvm.func @early() {
  %global = llvm.mlir.addressof @text : !llvm.ptr
  %text = llvm.load %global : !llvm.ptr -> !llvm.ptr
  llvm.call @puts(%text) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @late() {
  %text = llvm.mlir.addressof @late_text : !llvm.ptr
  llvm.call @puts(%text) : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @main() {
  llvm.return
}

// CHECK: early
// CHECK-NEXT: late
// CHECK-NEXT: late
// CHECK-NEXT: early

// flags: --emit=mlir
// Inside an llvm type the prefix is dropped, and a typed pointer forgets its pointee.

// CHECK: llvm.func @short(!llvm.struct<packed (i8, array<2 x ptr<3>>)>, ...) -> !llvm.ptr
llvm.func @short(!llvm.struct<packed (i8, !llvm.array<2x!llvm.ptr<3>>)>, ...) -> !llvm.ptr<0>
// CHECK: llvm.func @typed(!llvm.ptr, !llvm.ptr<1>, !llvm.struct<"node", (i32, ptr)>)
llvm.func @typed(!llvm.ptr<func<void (i8)>>, !llvm.ptr<f32, 1>, !llvm.struct<"node", (i32, ptr<struct<"node">>)>)
// CHECK: llvm.func @other(!llvm.struct<"a\22b", opaque>, !llvm.token, !llvm.target<"image", ptr, 2>)
llvm.func @other(!llvm.struct<"a\"b", opaque>, !llvm.token, !llvm.target<"image", !llvm.ptr, 2>) -> !llvm.void

// Direct, indirect and variadic calls, and C calling back.
llvm.func @abs(i32) -> i32
llvm.func @qsort(!llvm.ptr, i64, i64, !llvm.ptr)
llvm.func @snprintf(!llvm.ptr, i64, !llvm.ptr, ...) -> i32
llvm.func @atof(!llvm.ptr) -> f64
llvm.mlir.global private constant @format("%d%.2f\00")

llvm.func @classify(%x: i32) -> i32 {
  %c100_i32 = llvm.mlir.constant(100 : i32) : i32
  llvm.switch %x : i32, ^done(%x : i32) [
    -3: ^done(%c100_i32 : i32),
    0: ^never
  ]
^never:
  llvm.unreachable
^done(%answer: i32):
  llvm.return %answer : i32
}

llvm.func internal fastcc @double(%v: vector<2xi32>) -> vector<2xi32> {
  %sum = llvm.add %v, %v : vector<2xi32>
  llvm.return %sum : vector<2xi32>
}

llvm.func @apply(%function: !llvm.ptr, %x: i32) -> i32 attributes {no_inline} {
  %result = llvm.call %function(%x) : !llvm.ptr, (i32) -> i32
  llvm.return %result : i32
}

llvm.func @compare(%left: !llvm.ptr, %right: !llvm.ptr) -> i32 {
  %a = llvm.load %left : !llvm.ptr -> i32
  %b = llvm.load %right : !llvm.ptr -> i32
  %order = llvm.sub %a, %b : i32
  llvm.return %order : i32
}

llvm.func @scribble(%copy: !llvm.ptr {llvm.byval = i32}) {
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  llvm.store %c0_i32, %copy : i32, !llvm.ptr
  llvm.return
}

llvm.func @first(%x: i32, ...) -> i32 {
  llvm.return %x : i32
}

func.func @main() {
  %c-3_i32 = llvm.mlir.constant(-3 : i32) : i32
  %c7_i32 = llvm.mlir.constant(7 : i32) : i32
  %c0.5_f64 = llvm.mlir.constant(0.5 : f64) : f64
  %c4_i64 = llvm.mlir.constant(4 : i64) : i64
  %c16_i64 = llvm.mlir.constant(16 : i64) : i64
  %0 = llvm.call @classify(%c-3_i32) : (i32) -> i32
  vector.print %0 : i32 // CHECK: 100
  %1 = llvm.call tail @classify(%c7_i32) : (i32) -> i32
  vector.print %1 : i32 // CHECK-NEXT: 7
  %2 = llvm.call @first(%c7_i32, %c0.5_f64) vararg(!llvm.func<i32 (i32, ...)>) : (i32, f64) -> i32
  vector.print %2 : i32 // CHECK-NEXT: 7

  %own = llvm.mlir.addressof @classify : !llvm.ptr
  %foreign = llvm.mlir.addressof @abs : !llvm.ptr
  %3 = llvm.call @apply(%own, %c-3_i32) : (!llvm.ptr, i32) -> i32
  vector.print %3 : i32 // CHECK-NEXT: 100
  %4 = llvm.call @apply(%foreign, %c-3_i32) : (!llvm.ptr, i32) -> i32
  vector.print %4 : i32 // CHECK-NEXT: 3
  %double = llvm.mlir.addressof @double : !llvm.ptr
  %pair = llvm.mlir.constant(dense<[4, 5]> : vector<2xi32>) : vector<2xi32>
  %5 = llvm.call fastcc %double(%pair) : !llvm.ptr, (vector<2xi32>) -> vector<2xi32>
  vector.print %5 : vector<2xi32> // CHECK-NEXT: ( 8, 10 )

  %buffer = llvm.alloca %c4_i64 x i32 {alignment = 16} : (i64) -> !llvm.ptr
  %numbers = llvm.mlir.constant(dense<[3, 9, -1, 4]> : vector<4xi32>) : vector<4xi32>
  llvm.store %numbers, %buffer : vector<4xi32>, !llvm.ptr
  %compare = llvm.dso_local_equivalent @compare : !llvm.ptr
  llvm.call @qsort(%buffer, %c4_i64, %c4_i64, %compare) : (!llvm.ptr, i64, i64, !llvm.ptr) -> ()
  llvm.call @scribble(%buffer) : (!llvm.ptr {llvm.byval = i32}) -> ()
  %6 = llvm.load %buffer : !llvm.ptr -> vector<4xi32>
  vector.print %6 : vector<4xi32> // CHECK-NEXT: ( -1, 3, 4, 9 )

  %format = llvm.mlir.addressof @format : !llvm.ptr
  %7 = llvm.call @snprintf(%buffer, %c16_i64, %format, %c-3_i32, %c0.5_f64) vararg(!llvm.func<i32 (ptr, i64, ptr, ...)>)
      : (!llvm.ptr, i64, !llvm.ptr, i32, f64) -> i32
  vector.print %7 : i32 // CHECK-NEXT: 6
  %8 = llvm.call @atof(%buffer) : (!llvm.ptr) -> f64
  vector.print %8 : f64 // CHECK-NEXT: -30.5
  return
}

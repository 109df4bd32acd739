// Matrices are vectors that hold one column after another.
!ints = vector<8xi32>

func.func @main() {
  %c12_i64 = llvm.mlir.constant(12 : i64) : i64
  %c3_i64 = llvm.mlir.constant(3 : i64) : i64
  %c5_i64 = llvm.mlir.constant(5 : i64) : i64
  %ints = llvm.mlir.constant(dense<[3, -5, 7, 11, 19, 23, 27, 31]> : !ints) : !ints
  %steps = llvm.intr.stepvector : !ints
  %0 = llvm.intr.matrix.transpose %ints {rows = 2 : i32, columns = 4 : i32} : !ints into !ints
  vector.print %0 : !ints // CHECK: ( 3, 7, 19, 27, -5, 11, 23, 31 )
  %1 = llvm.intr.matrix.multiply %ints, %steps {lhs_rows = 2 : i32, lhs_columns = 4 : i32, rhs_columns = 2 : i32}
      : (!ints, !ints) -> vector<4xi32>
  vector.print %1 : vector<4xi32> // CHECK-NEXT: ( 126, 150, 350, 390 )
  %memory = llvm.alloca %c12_i64 x i32 {alignment = 64} : (i64) -> !llvm.ptr
  %zeros = llvm.mlir.zero : vector<12xi32>
  llvm.store %zeros, %memory : vector<12xi32>, !llvm.ptr
  llvm.intr.matrix.column.major.store %ints, %memory, <stride = %c3_i64>
      {isVolatile = false, rows = 2 : i32, columns = 4 : i32} : !ints to !llvm.ptr stride i64
  %2 = llvm.intr.matrix.column.major.load %memory, <stride = %c5_i64> {isVolatile = false, rows = 4 : i32, columns = 2 : i32}
      : !ints from !llvm.ptr stride i64
  vector.print %2 : !ints // CHECK-NEXT: ( 3, -5, 0, 7, 0, 19, 23, 0 )
  return
}

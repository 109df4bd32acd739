// Constants of every form, and taking aggregates and vectors apart.
!nest = !llvm.struct<(i8, array<2 x struct<"point", (f32, f32)>>, struct<()>, i64)>

func.func @main() {
  %c9_i64 = llvm.mlir.constant(9 : i64) : i64
  %c7_i32 = llvm.mlir.constant(7 : i32) : i32
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %c1_i64 = llvm.mlir.constant(1 : i64) : i64
  %c1027_i16 = llvm.mlir.constant(1027 : i16) : i16
  %c11_i5 = llvm.mlir.constant(11 : i5) : i5
  %point = llvm.mlir.constant([1.5 : f32, 2.5 : f32]) : !llvm.struct<"point", (f32, f32)>
  %zeros = llvm.mlir.zero : !nest
  %one = llvm.insertvalue %point, %zeros[1, 1] : !nest
  %two = llvm.insertvalue %c9_i64, %one[3] : !nest
  %0 = llvm.extractvalue %two[1, 1, 0] : !nest
  vector.print %0 : f32 // CHECK: 1.5
  %1 = llvm.extractvalue %two[1, 0, 1] : !nest
  vector.print %1 : f32 // CHECK-NEXT: 0
  %2 = llvm.extractvalue %two[3] : !nest
  vector.print %2 : i64 // CHECK-NEXT: 9
  %no = llvm.mlir.constant(false) : i1
  %either = llvm.select %no, %two, %one : i1, !nest
  %3 = llvm.extractvalue %either[3] : !nest
  vector.print %3 : i64 // CHECK-NEXT: 0

  %text = llvm.mlir.constant("abc") : !llvm.array<3 x i8>
  %4 = llvm.extractvalue %text[2] : !llvm.array<3 x i8>
  vector.print %4 : i8 // CHECK-NEXT: 99
  %rows = llvm.mlir.constant(dense<[[1, 2], [3, 4]]> : vector<2x2xi16>) : !llvm.array<2 x vector<2xi16>>
  %5 = llvm.extractvalue %rows[1] : !llvm.array<2 x vector<2xi16>>
  vector.print %5 : vector<2xi16> // CHECK-NEXT: ( 3, 4 )
  %6 = llvm.mlir.constant(-1 : i8) : i32
  vector.print %6 : i32 // CHECK-NEXT: -1
  %7 = llvm.mlir.constant(dense<[-1, 2, 3]> : vector<3xindex>) : vector<3xi32>
  vector.print %7 : vector<3xi32> // CHECK-NEXT: ( -1, 2, 3 )

  %undefined = llvm.mlir.undef : vector<3xi32>
  %poison = llvm.mlir.poison : vector<3xi32>
  %lane = llvm.insertelement %c7_i32, %undefined[%c0_i8 : i8] : vector<3xi32>
  %8 = llvm.shufflevector %lane, %poison [0, 0] : vector<3xi32>
  vector.print %8 : vector<2xi32> // CHECK-NEXT: ( 7, 7 )
  %9 = llvm.shufflevector %7, %lane [2, 3, 0, 1] : vector<3xi32>
  vector.print %9 : vector<4xi32> // CHECK-NEXT: ( 3, 7, -1, 2 )
  %10 = llvm.extractelement %7[%c1_i64 : i64] : vector<3xi32>
  vector.print %10 : i32 // CHECK-NEXT: 2

  // Lane 0 holds the lowest bits, whatever the widths.
  %11 = llvm.bitcast %c1027_i16 : i16 to vector<2xi8>
  vector.print %11 : vector<2xi8> // CHECK-NEXT: ( 3, 4 )
  %12 = llvm.bitcast %c11_i5 : i5 to vector<5xi1>
  vector.print %12 : vector<5xi1> // CHECK-NEXT: ( 1, 1, 0, 1, 0 )
  %13 = llvm.bitcast %12 : vector<5xi1> to i5
  vector.print %13 : i5 // CHECK-NEXT: 11
  %nibbles = llvm.mlir.constant(dense<[1, 2, 3]> : vector<3xi4>) : vector<3xi4>
  %sixes = llvm.bitcast %nibbles : vector<3xi4> to vector<2xi6>
  %14 = llvm.zext %sixes : vector<2xi6> to vector<2xi32>
  vector.print %14 : vector<2xi32> // CHECK-NEXT: ( 33, 12 )
  return
}

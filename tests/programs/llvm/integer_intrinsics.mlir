// Bits, extremes, and arithmetic at the edges of a type.
func.func @main() {
  %c-7_i8 = llvm.mlir.constant(-7 : i8) : i8
  %c3_i8 = llvm.mlir.constant(3 : i8) : i8
  %c0_i8 = llvm.mlir.constant(0 : i8) : i8
  %c1234567_i32 = llvm.mlir.constant(1234567 : i32) : i32
  %c6_i13 = llvm.mlir.constant(6 : i13) : i13
  %c1234567_i48 = llvm.mlir.constant(1234567 : i48) : i48
  %c1234567_i128 = llvm.mlir.constant(1234567 : i128) : i128
  %c64_i128 = llvm.mlir.constant(64 : i128) : i128
  %c11_i8 = llvm.mlir.constant(11 : i8) : i8
  %c-1_i13 = llvm.mlir.constant(-1 : i13) : i13
  %c13_i13 = llvm.mlir.constant(13 : i13) : i13
  %c127_i8 = llvm.mlir.constant(127 : i8) : i8
  %0 = "llvm.intr.abs"(%c-7_i8) <{is_int_min_poison = false}> : (i8) -> i8
  vector.print %0 : i8 // CHECK: 7
  %1 = llvm.intr.smax(%c-7_i8, %c3_i8) : (i8, i8) -> i8
  vector.print %1 : i8 // CHECK-NEXT: 3
  %2 = llvm.intr.smin(%c-7_i8, %c3_i8) : (i8, i8) -> i8
  vector.print %2 : i8 // CHECK-NEXT: -7
  %3 = llvm.intr.umax(%c-7_i8, %c3_i8) : (i8, i8) -> i8
  vector.print %3 : i8 // CHECK-NEXT: -7
  %4 = llvm.intr.umin(%c-7_i8, %c3_i8) : (i8, i8) -> i8
  vector.print %4 : i8 // CHECK-NEXT: 3
  %5 = llvm.intr.scmp(%c-7_i8, %c3_i8) : (i8, i8) -> i32
  vector.print %5 : i32 // CHECK-NEXT: -1
  %6 = llvm.intr.ucmp(%c-7_i8, %c3_i8) : (i8, i8) -> i32
  vector.print %6 : i32 // CHECK-NEXT: 1
  %7 = "llvm.intr.ctlz"(%c3_i8) <{is_zero_poison = false}> : (i8) -> i8
  vector.print %7 : i8 // CHECK-NEXT: 6
  %8 = "llvm.intr.cttz"(%c0_i8) <{is_zero_poison = false}> : (i8) -> i8
  vector.print %8 : i8 // CHECK-NEXT: 8
  %9 = llvm.intr.ctpop(%c-7_i8) : (i8) -> i8
  vector.print %9 : i8 // CHECK-NEXT: 6
  %10 = llvm.intr.bitreverse(%c1234567_i32) : (i32) -> i32
  vector.print %10 : i32 // CHECK-NEXT: -513062912
  %11 = llvm.intr.bitreverse(%c6_i13) : (i13) -> i13
  vector.print %11 : i13 // CHECK-NEXT: 3072
  %12 = llvm.intr.bswap(%c1234567_i48) : (i48) -> i48
  vector.print %12 : i48 // CHECK-NEXT: -132121481969664
  %wide = llvm.intr.bswap(%c1234567_i128) : (i128) -> i128
  %high = llvm.lshr %wide, %c64_i128 : i128
  %13 = llvm.trunc %high : i128 to i64
  vector.print %13 : i64 // CHECK-NEXT: -8658713442363899904
  %14 = llvm.intr.fshl(%c3_i8, %c-7_i8, %c11_i8) : (i8, i8, i8) -> i8
  vector.print %14 : i8 // CHECK-NEXT: 31
  %15 = llvm.intr.fshr(%c3_i8, %c-7_i8, %c11_i8) : (i8, i8, i8) -> i8
  vector.print %15 : i8 // CHECK-NEXT: 127
  %16 = llvm.intr.fshl(%c6_i13, %c-1_i13, %c13_i13) : (i13, i13, i13) -> i13
  vector.print %16 : i13 // CHECK-NEXT: 6

  %17 = "llvm.intr.sadd.with.overflow"(%c127_i8, %c3_i8) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %18 = llvm.extractvalue %17[0] : !llvm.struct<(i8, i1)>
  vector.print %18 : i8 // CHECK-NEXT: -126
  %19 = llvm.extractvalue %17[1] : !llvm.struct<(i8, i1)>
  vector.print %19 : i1 // CHECK-NEXT: 1
  %20 = "llvm.intr.sadd.with.overflow"(%c3_i8, %c-7_i8) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %21 = llvm.extractvalue %20[0] : !llvm.struct<(i8, i1)>
  vector.print %21 : i8 // CHECK-NEXT: -4
  %22 = llvm.extractvalue %20[1] : !llvm.struct<(i8, i1)>
  vector.print %22 : i1 // CHECK-NEXT: 0
  %23 = "llvm.intr.uadd.with.overflow"(%c127_i8, %c-7_i8) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %24 = llvm.extractvalue %23[0] : !llvm.struct<(i8, i1)>
  vector.print %24 : i8 // CHECK-NEXT: 120
  %25 = llvm.extractvalue %23[1] : !llvm.struct<(i8, i1)>
  vector.print %25 : i1 // CHECK-NEXT: 1
  %26 = "llvm.intr.ssub.with.overflow"(%c127_i8, %c-7_i8) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %27 = llvm.extractvalue %26[0] : !llvm.struct<(i8, i1)>
  vector.print %27 : i8 // CHECK-NEXT: -122
  %28 = llvm.extractvalue %26[1] : !llvm.struct<(i8, i1)>
  vector.print %28 : i1 // CHECK-NEXT: 1
  %29 = "llvm.intr.usub.with.overflow"(%c-7_i8, %c3_i8) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %30 = llvm.extractvalue %29[0] : !llvm.struct<(i8, i1)>
  vector.print %30 : i8 // CHECK-NEXT: -10
  %31 = llvm.extractvalue %29[1] : !llvm.struct<(i8, i1)>
  vector.print %31 : i1 // CHECK-NEXT: 0
  %32 = "llvm.intr.smul.with.overflow"(%c-7_i8, %c3_i8) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %33 = llvm.extractvalue %32[0] : !llvm.struct<(i8, i1)>
  vector.print %33 : i8 // CHECK-NEXT: -21
  %34 = llvm.extractvalue %32[1] : !llvm.struct<(i8, i1)>
  vector.print %34 : i1 // CHECK-NEXT: 0
  %35 = "llvm.intr.umul.with.overflow"(%c-7_i8, %c3_i8) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %36 = llvm.extractvalue %35[0] : !llvm.struct<(i8, i1)>
  vector.print %36 : i8 // CHECK-NEXT: -21
  %37 = llvm.extractvalue %35[1] : !llvm.struct<(i8, i1)>
  vector.print %37 : i1 // CHECK-NEXT: 1

  %a = llvm.mlir.constant(dense<[100, -100, 100, -100, 0, 5]> : vector<6xi8>) : vector<6xi8>
  %b = llvm.mlir.constant(dense<[100, -100, -100, 100, -128, 3]> : vector<6xi8>) : vector<6xi8>
  %by = llvm.mlir.constant(dense<[1, 1, 0, 2, 7, 4]> : vector<6xi8>) : vector<6xi8>
  %38 = llvm.intr.sadd.sat(%a, %b) : (vector<6xi8>, vector<6xi8>) -> vector<6xi8>
  vector.print %38 : vector<6xi8> // CHECK-NEXT: ( 127, -128, 0, 0, -128, 8 )
  %39 = llvm.intr.uadd.sat(%a, %b) : (vector<6xi8>, vector<6xi8>) -> vector<6xi8>
  vector.print %39 : vector<6xi8> // CHECK-NEXT: ( -56, -1, -1, -1, -128, 8 )
  %40 = llvm.intr.ssub.sat(%a, %b) : (vector<6xi8>, vector<6xi8>) -> vector<6xi8>
  vector.print %40 : vector<6xi8> // CHECK-NEXT: ( 0, 0, 127, -128, 127, 2 )
  %41 = llvm.intr.usub.sat(%a, %b) : (vector<6xi8>, vector<6xi8>) -> vector<6xi8>
  vector.print %41 : vector<6xi8> // CHECK-NEXT: ( 0, 0, 0, 56, 0, 2 )
  %42 = llvm.intr.sshl.sat(%a, %by) : (vector<6xi8>, vector<6xi8>) -> vector<6xi8>
  vector.print %42 : vector<6xi8> // CHECK-NEXT: ( 127, -128, 100, -128, 0, 80 )
  %43 = llvm.intr.ushl.sat(%a, %by) : (vector<6xi8>, vector<6xi8>) -> vector<6xi8>
  vector.print %43 : vector<6xi8> // CHECK-NEXT: ( -56, -1, 100, -1, 0, 80 )
  return
}

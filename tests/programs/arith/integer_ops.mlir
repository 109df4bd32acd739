// Each integer op, on operands whose signed and unsigned readings differ.
func.func @main() {
  %c-7_i8 = arith.constant -7 : i8
  %c2_i8 = arith.constant 2 : i8
  %c7_i8 = arith.constant 7 : i8
  %c-2_i8 = arith.constant -2 : i8
  %c-128_i8 = arith.constant -128 : i8
  %false = arith.constant false

  %0 = arith.addi %c-7_i8, %c2_i8 : i8
  vector.print %0 : i8  // CHECK: -5
  %1 = arith.subi %c-7_i8, %c2_i8 : i8
  vector.print %1 : i8  // CHECK-NEXT: -9
  %2 = arith.muli %c-7_i8, %c2_i8 : i8
  vector.print %2 : i8  // CHECK-NEXT: -14
  %3 = arith.divsi %c-7_i8, %c2_i8 : i8
  vector.print %3 : i8  // CHECK-NEXT: -3
  %4 = arith.divui %c-7_i8, %c2_i8 : i8
  vector.print %4 : i8  // CHECK-NEXT: 124
  %5 = arith.remsi %c-7_i8, %c2_i8 : i8
  vector.print %5 : i8  // CHECK-NEXT: -1
  %6 = arith.remui %c-7_i8, %c2_i8 : i8
  vector.print %6 : i8  // CHECK-NEXT: 1
  %7 = arith.floordivsi %c-7_i8, %c2_i8 : i8
  vector.print %7 : i8  // CHECK-NEXT: -4
  %8 = arith.ceildivsi %c-7_i8, %c2_i8 : i8
  vector.print %8 : i8  // CHECK-NEXT: -3
  %9 = arith.ceildivui %c-7_i8, %c2_i8 : i8
  vector.print %9 : i8  // CHECK-NEXT: 125
  %10 = arith.andi %c-7_i8, %c2_i8 : i8
  vector.print %10 : i8  // CHECK-NEXT: 0
  %11 = arith.ori %c-7_i8, %c2_i8 : i8
  vector.print %11 : i8  // CHECK-NEXT: -5
  %12 = arith.xori %c-7_i8, %c2_i8 : i8
  vector.print %12 : i8  // CHECK-NEXT: -5
  %13 = arith.shli %c-7_i8, %c2_i8 : i8
  vector.print %13 : i8  // CHECK-NEXT: -28
  %14 = arith.shrsi %c-7_i8, %c2_i8 : i8
  vector.print %14 : i8  // CHECK-NEXT: -2
  %15 = arith.shrui %c-7_i8, %c2_i8 : i8
  vector.print %15 : i8  // CHECK-NEXT: 62
  %16 = arith.minsi %c-7_i8, %c2_i8 : i8
  vector.print %16 : i8  // CHECK-NEXT: -7
  %17 = arith.maxsi %c-7_i8, %c2_i8 : i8
  vector.print %17 : i8  // CHECK-NEXT: 2
  %18 = arith.minui %c-7_i8, %c2_i8 : i8
  vector.print %18 : i8  // CHECK-NEXT: 2
  %19 = arith.maxui %c-7_i8, %c2_i8 : i8
  vector.print %19 : i8  // CHECK-NEXT: -7

  %20 = arith.floordivsi %c7_i8, %c-2_i8 : i8
  vector.print %20 : i8  // CHECK-NEXT: -4
  %21 = arith.ceildivsi %c7_i8, %c-2_i8 : i8
  vector.print %21 : i8  // CHECK-NEXT: -3
  %22 = arith.ceildivsi %c-7_i8, %c-2_i8 : i8
  vector.print %22 : i8  // CHECK-NEXT: 4
  %23 = arith.floordivsi %c-128_i8, %c-2_i8 : i8
  vector.print %23 : i8  // CHECK-NEXT: 64
  %24 = arith.addi %c7_i8, %c2_i8 overflow<nsw, nuw> : i8
  vector.print %24 : i8  // CHECK-NEXT: 9
  %25 = arith.divsi %c-128_i8, %c2_i8 exact : i8
  vector.print %25 : i8  // CHECK-NEXT: -64
  %26 = arith.cmpi slt, %c-7_i8, %c2_i8 : i8
  vector.print %26 : i1  // CHECK-NEXT: 1
  %27 = arith.cmpi ult, %c-7_i8, %c2_i8 : i8
  vector.print %27 : i1  // CHECK-NEXT: 0
  %28 = arith.select %false, %c-7_i8, %c2_i8 : i8
  vector.print %28 : i8  // CHECK-NEXT: 2
  return
}

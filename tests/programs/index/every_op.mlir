// Each op of the index dialect. An index prints as unsigned.
func.func @main() {
  %c-7_index = arith.constant -7 : index
  %c2_index = arith.constant 2 : index
  %c-7_i8 = arith.constant -7 : i8

  %0 = index.add %c-7_index, %c2_index
  vector.print %0 : index  // CHECK: 18446744073709551611
  %1 = index.sub %c-7_index, %c2_index
  vector.print %1 : index  // CHECK-NEXT: 18446744073709551607
  %2 = index.mul %c-7_index, %c2_index
  vector.print %2 : index  // CHECK-NEXT: 18446744073709551602
  %3 = index.divs %c-7_index, %c2_index
  vector.print %3 : index  // CHECK-NEXT: 18446744073709551613
  %4 = index.divu %c-7_index, %c2_index
  vector.print %4 : index  // CHECK-NEXT: 9223372036854775804
  %5 = index.rems %c-7_index, %c2_index
  vector.print %5 : index  // CHECK-NEXT: 18446744073709551615
  %6 = index.remu %c-7_index, %c2_index
  vector.print %6 : index  // CHECK-NEXT: 1
  %7 = index.floordivs %c-7_index, %c2_index
  vector.print %7 : index  // CHECK-NEXT: 18446744073709551612
  %8 = index.ceildivs %c-7_index, %c2_index
  vector.print %8 : index  // CHECK-NEXT: 18446744073709551613
  %9 = index.ceildivu %c-7_index, %c2_index
  vector.print %9 : index  // CHECK-NEXT: 9223372036854775805
  %10 = index.mins %c-7_index, %c2_index
  vector.print %10 : index  // CHECK-NEXT: 18446744073709551609
  %11 = index.maxs %c-7_index, %c2_index
  vector.print %11 : index  // CHECK-NEXT: 2
  %12 = index.minu %c-7_index, %c2_index
  vector.print %12 : index  // CHECK-NEXT: 2
  %13 = index.maxu %c-7_index, %c2_index
  vector.print %13 : index  // CHECK-NEXT: 18446744073709551609
  %14 = index.shl %c-7_index, %c2_index
  vector.print %14 : index  // CHECK-NEXT: 18446744073709551588
  %15 = index.shrs %c-7_index, %c2_index
  vector.print %15 : index  // CHECK-NEXT: 18446744073709551614
  %16 = index.shru %c-7_index, %c2_index
  vector.print %16 : index  // CHECK-NEXT: 4611686018427387902
  %17 = index.and %c-7_index, %c2_index
  vector.print %17 : index  // CHECK-NEXT: 0
  %18 = index.or %c-7_index, %c2_index
  vector.print %18 : index  // CHECK-NEXT: 18446744073709551611
  %19 = index.xor %c-7_index, %c2_index
  vector.print %19 : index  // CHECK-NEXT: 18446744073709551611
  %20 = index.cmp slt(%c-7_index, %c2_index)
  vector.print %20 : i1  // CHECK-NEXT: 1
  %21 = index.cmp ult(%c-7_index, %c2_index)
  vector.print %21 : i1  // CHECK-NEXT: 0
  %22 = index.casts %c-7_i8 : i8 to index
  vector.print %22 : index  // CHECK-NEXT: 18446744073709551609
  %23 = index.castu %c-7_i8 : i8 to index
  vector.print %23 : index  // CHECK-NEXT: 249
  %24 = index.casts %c-7_index : index to i16
  vector.print %24 : i16  // CHECK-NEXT: -7
  %25 = index.constant 42
  vector.print %25 : index  // CHECK-NEXT: 42
  %26 = index.bool.constant true
  vector.print %26 : i1  // CHECK-NEXT: 1
  %27 = index.sizeof
  vector.print %27 : index  // CHECK-NEXT: 64
  return
}

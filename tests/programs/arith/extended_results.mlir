// The halves of a product are right at every width, also where no wider integer exists.
func.func @main() {
  %c-1_i32 = arith.constant -1 : i32
  %c2_i32 = arith.constant 2 : i32
  %c-100_i8 = arith.constant -100 : i8
  %c77_i8 = arith.constant 77 : i8
  %c-1_i64 = arith.constant -1 : i64
  %c-3_i64 = arith.constant -3 : i64
  %c-174449211009120179071170507_i100 = arith.constant -174449211009120179071170507 : i100
  %c9094947017729282379150390625_i100 = arith.constant 9094947017729282379150390625 : i100
  %c-5474401089420219382077155933569751763_i128 = arith.constant -5474401089420219382077155933569751763 : i128
  %c-444089209850062616169452667236328125_i128 = arith.constant -444089209850062616169452667236328125 : i128

  %0, %1 = arith.addui_extended %c-1_i32, %c2_i32 : i32, i1
  vector.print %0 : i32  // CHECK: 1
  vector.print %1 : i1  // CHECK-NEXT: 1
  %2, %3 = arith.mulsi_extended %c-100_i8, %c77_i8 : i8
  vector.print %2 : i8  // CHECK-NEXT: -20
  vector.print %3 : i8  // CHECK-NEXT: -31
  %4, %5 = arith.mului_extended %c-100_i8, %c77_i8 : i8
  vector.print %4 : i8  // CHECK-NEXT: -20
  vector.print %5 : i8  // CHECK-NEXT: 46
  %6, %7 = arith.mului_extended %c-1_i64, %c-3_i64 : i64
  vector.print %6 : i64  // CHECK-NEXT: 3
  vector.print %7 : i64  // CHECK-NEXT: -4
  %8, %9 = arith.mulsi_extended %c-174449211009120179071170507_i100, %c9094947017729282379150390625_i100 : i100
  vector.print %8 : i100  // CHECK-NEXT: -105310706221505115268945046251
  vector.print %9 : i100  // CHECK-NEXT: -1251611706827551122784125
  %10, %11 = arith.mului_extended %c-174449211009120179071170507_i100, %c9094947017729282379150390625_i100 : i100
  vector.print %10 : i100  // CHECK-NEXT: -105310706221505115268945046251
  vector.print %11 : i100  // CHECK-NEXT: 9093695406022454828027606500
  %12, %13 = arith.mulsi_extended %c-5474401089420219382077155933569751763_i128, %c-444089209850062616169452667236328125_i128 : i128
  vector.print %12 : i128  // CHECK-NEXT: -18363241204982717069950846220463516729
  vector.print %13 : i128  // CHECK-NEXT: 7144426777681949546164737674161133
  %14, %15 = arith.mului_extended %c-5474401089420219382077155933569751763_i128, %c-444089209850062616169452667236328125_i128 : i128
  vector.print %14 : i128  // CHECK-NEXT: -18363241204982717069950846220463516729
  vector.print %15 : i128  // CHECK-NEXT: -5911345872492600048700443863131918755
  return
}

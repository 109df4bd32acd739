// Reductions and rearrangements.
!ints = vector<8xi32>
!reals = vector<4xf32>

func.func @main() {
  %c0.5_f32 = llvm.mlir.constant(0.5 : f32) : f32
  %c-3_i32 = llvm.mlir.constant(-3 : i32) : i32
  %c-1_i32 = llvm.mlir.constant(-1 : i32) : i32
  %ints = llvm.mlir.constant(dense<[3, -5, 7, 11, 19, 23, 27, 31]> : !ints) : !ints
  %0 = "llvm.intr.vector.reduce.add"(%ints) : (!ints) -> i32
  vector.print %0 : i32 // CHECK: 116
  %1 = "llvm.intr.vector.reduce.mul"(%ints) : (!ints) -> i32
  vector.print %1 : i32 // CHECK-NEXT: -422463195
  %2 = "llvm.intr.vector.reduce.and"(%ints) : (!ints) -> i32
  vector.print %2 : i32 // CHECK-NEXT: 3
  %3 = "llvm.intr.vector.reduce.or"(%ints) : (!ints) -> i32
  vector.print %3 : i32 // CHECK-NEXT: -1
  %4 = "llvm.intr.vector.reduce.xor"(%ints) : (!ints) -> i32
  vector.print %4 : i32 // CHECK-NEXT: -12
  %5 = "llvm.intr.vector.reduce.smax"(%ints) : (!ints) -> i32
  vector.print %5 : i32 // CHECK-NEXT: 31
  %6 = "llvm.intr.vector.reduce.smin"(%ints) : (!ints) -> i32
  vector.print %6 : i32 // CHECK-NEXT: -5
  %7 = "llvm.intr.vector.reduce.umax"(%ints) : (!ints) -> i32
  vector.print %7 : i32 // CHECK-NEXT: -5
  %8 = "llvm.intr.vector.reduce.umin"(%ints) : (!ints) -> i32
  vector.print %8 : i32 // CHECK-NEXT: 3

  // In order, the 1 is lost against 1e8.
  %reals = llvm.mlir.constant(dense<[1.0e8, 1.0, -1.0e8, 2.0]> : !reals) : !reals
  %9 = "llvm.intr.vector.reduce.fadd"(%c0.5_f32, %reals) : (f32, !reals) -> f32
  vector.print %9 : f32 // CHECK-NEXT: 2
  %10 = "llvm.intr.vector.reduce.fmul"(%c0.5_f32, %reals) : (f32, !reals) -> f32
  vector.print %10 : f32 // CHECK-NEXT: -1e+16
  %with_nan = llvm.mlir.constant(dense<[1.0, 0x7FC00000, -3.0, 2.0]> : !reals) : !reals
  %11 = llvm.intr.vector.reduce.fmax(%with_nan) : (!reals) -> f32
  vector.print %11 : f32 // CHECK-NEXT: 2
  %12 = llvm.intr.vector.reduce.fmin(%with_nan) : (!reals) -> f32
  vector.print %12 : f32 // CHECK-NEXT: -3
  %13 = llvm.intr.vector.reduce.fmaximum(%with_nan) : (!reals) -> f32
  vector.print %13 : f32 // CHECK-NEXT: nan
  %14 = llvm.intr.vector.reduce.fminimum(%reals) : (!reals) -> f32
  vector.print %14 : f32 // CHECK-NEXT: -1e+08

  %15 = llvm.intr.stepvector : !ints
  vector.print %15 : !ints // CHECK-NEXT: ( 0, 1, 2, 3, 4, 5, 6, 7 )
  %16 = llvm.intr.get.active.lane.mask %c-3_i32, %c-1_i32 : i32, i32 to vector<4xi1>
  vector.print %16 : vector<4xi1> // CHECK-NEXT: ( 1, 1, 0, 0 )
  %17 = llvm.intr.vector.extract %ints[2] : vector<2xi32> from !ints
  vector.print %17 : vector<2xi32> // CHECK-NEXT: ( 7, 11 )
  %18 = llvm.intr.vector.insert %17, %ints[4] : vector<2xi32> into !ints
  vector.print %18 : !ints // CHECK-NEXT: ( 3, -5, 7, 11, 7, 11, 27, 31 )
  %19 = "llvm.intr.vector.interleave2"(%ints, %15) : (!ints, !ints) -> vector<16xi32>
  vector.print %19 : vector<16xi32> // CHECK-NEXT: ( 3, 0, -5, 1, 7, 2, 11, 3, 19, 4, 23, 5, 27, 6, 31, 7 )
  %20 = "llvm.intr.vector.deinterleave2"(%ints)
      : (!ints) -> !llvm.struct<(vector<4xi32>, vector<4xi32>)>
  %21 = llvm.extractvalue %20[0] : !llvm.struct<(vector<4xi32>, vector<4xi32>)>
  vector.print %21 : vector<4xi32> // CHECK-NEXT: ( 3, 7, 19, 27 )
  %22 = llvm.extractvalue %20[1] : !llvm.struct<(vector<4xi32>, vector<4xi32>)>
  vector.print %22 : vector<4xi32> // CHECK-NEXT: ( -5, 11, 23, 31 )
  return
}

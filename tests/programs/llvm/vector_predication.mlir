// A lane counts if its mask is set and it comes before the explicit length. The others are poison,
// so the results of lanewise ops are shown with every lane on.
!i = vector<4xi32>
!f = vector<4xf32>
!m = vector<4xi1>
!p = vector<4x!llvm.ptr>

func.func @main() {
  %c4_i32 = llvm.mlir.constant(4 : i32) : i32
  %c3_i32 = llvm.mlir.constant(3 : i32) : i32
  %c2.0_f32 = llvm.mlir.constant(2.0 : f32) : f32
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %a = llvm.mlir.constant(dense<[-7, 20, 5, 100]> : !i) : !i
  %b = llvm.mlir.constant(dense<[2, 3, 7, 1]> : !i) : !i
  %x = llvm.mlir.constant(dense<[1.5, 7.0, 2.25, 8.0]> : !f) : !f
  %y = llvm.mlir.constant(dense<[4.0, -2.0, 0.5, 3.0]> : !f) : !f
  %all = llvm.mlir.constant(dense<true> : !m) : !m
  %some = llvm.mlir.constant(dense<[true, false, true, true]> : !m) : !m
  %0 = "llvm.intr.vp.add"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %0 : !i // CHECK: ( -5, 23, 12, 101 )
  %1 = "llvm.intr.vp.sub"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %1 : !i // CHECK-NEXT: ( -9, 17, -2, 99 )
  %2 = "llvm.intr.vp.mul"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %2 : !i // CHECK-NEXT: ( -14, 60, 35, 100 )
  %3 = "llvm.intr.vp.sdiv"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %3 : !i // CHECK-NEXT: ( -3, 6, 0, 100 )
  %4 = "llvm.intr.vp.udiv"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %4 : !i // CHECK-NEXT: ( 2147483644, 6, 0, 100 )
  %5 = "llvm.intr.vp.srem"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %5 : !i // CHECK-NEXT: ( -1, 2, 5, 0 )
  %6 = "llvm.intr.vp.urem"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %6 : !i // CHECK-NEXT: ( 1, 2, 5, 0 )
  %7 = "llvm.intr.vp.ashr"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %7 : !i // CHECK-NEXT: ( -2, 2, 0, 50 )
  %8 = "llvm.intr.vp.lshr"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %8 : !i // CHECK-NEXT: ( 1073741822, 2, 0, 50 )
  %9 = "llvm.intr.vp.shl"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %9 : !i // CHECK-NEXT: ( -28, 160, 640, 200 )
  %10 = "llvm.intr.vp.or"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %10 : !i // CHECK-NEXT: ( -5, 23, 7, 101 )
  %11 = "llvm.intr.vp.and"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %11 : !i // CHECK-NEXT: ( 0, 0, 5, 0 )
  %12 = "llvm.intr.vp.xor"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %12 : !i // CHECK-NEXT: ( -5, 23, 2, 101 )
  %13 = "llvm.intr.vp.smax"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %13 : !i // CHECK-NEXT: ( 2, 20, 7, 100 )
  %14 = "llvm.intr.vp.smin"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %14 : !i // CHECK-NEXT: ( -7, 3, 5, 1 )
  %15 = "llvm.intr.vp.umax"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %15 : !i // CHECK-NEXT: ( -7, 20, 7, 100 )
  %16 = "llvm.intr.vp.umin"(%a, %b, %all, %c4_i32) : (!i, !i, !m, i32) -> !i
  vector.print %16 : !i // CHECK-NEXT: ( 2, 3, 5, 1 )
  %17 = "llvm.intr.vp.fadd"(%x, %y, %all, %c4_i32) : (!f, !f, !m, i32) -> !f
  vector.print %17 : !f // CHECK-NEXT: ( 5.5, 5, 2.75, 11 )
  %18 = "llvm.intr.vp.fsub"(%x, %y, %all, %c4_i32) : (!f, !f, !m, i32) -> !f
  vector.print %18 : !f // CHECK-NEXT: ( -2.5, 9, 1.75, 5 )
  %19 = "llvm.intr.vp.fmul"(%x, %y, %all, %c4_i32) : (!f, !f, !m, i32) -> !f
  vector.print %19 : !f // CHECK-NEXT: ( 6, -14, 1.125, 24 )
  %20 = "llvm.intr.vp.fdiv"(%x, %y, %all, %c4_i32) : (!f, !f, !m, i32) -> !f
  vector.print %20 : !f // CHECK-NEXT: ( 0.375, -3.5, 4.5, 2.66667 )
  %21 = "llvm.intr.vp.frem"(%x, %y, %all, %c4_i32) : (!f, !f, !m, i32) -> !f
  vector.print %21 : !f // CHECK-NEXT: ( 1.5, 1, 0.25, 2 )
  %22 = "llvm.intr.vp.fneg"(%y, %all, %c4_i32) : (!f, !m, i32) -> !f
  vector.print %22 : !f // CHECK-NEXT: ( -4, 2, -0.5, -3 )
  %23 = "llvm.intr.vp.fma"(%x, %y, %x, %all, %c4_i32) : (!f, !f, !f, !m, i32) -> !f
  vector.print %23 : !f // CHECK-NEXT: ( 7.5, -7, 3.375, 32 )
  %24 = "llvm.intr.vp.fmuladd"(%x, %y, %x, %all, %c4_i32) : (!f, !f, !f, !m, i32) -> !f
  vector.print %24 : !f // CHECK-NEXT: ( 7.5, -7, 3.375, 32 )

  %25 = "llvm.intr.vp.trunc"(%a, %all, %c4_i32) : (!i, !m, i32) -> vector<4xi8>
  vector.print %25 : vector<4xi8> // CHECK-NEXT: ( -7, 20, 5, 100 )
  %26 = "llvm.intr.vp.zext"(%a, %all, %c4_i32) : (!i, !m, i32) -> vector<4xi64>
  vector.print %26 : vector<4xi64> // CHECK-NEXT: ( 4294967289, 20, 5, 100 )
  %27 = "llvm.intr.vp.sext"(%a, %all, %c4_i32) : (!i, !m, i32) -> vector<4xi64>
  vector.print %27 : vector<4xi64> // CHECK-NEXT: ( -7, 20, 5, 100 )
  %28 = "llvm.intr.vp.fptoui"(%x, %all, %c4_i32) : (!f, !m, i32) -> !i
  vector.print %28 : !i // CHECK-NEXT: ( 1, 7, 2, 8 )
  %29 = "llvm.intr.vp.fptosi"(%y, %all, %c4_i32) : (!f, !m, i32) -> !i
  vector.print %29 : !i // CHECK-NEXT: ( 4, -2, 0, 3 )
  %30 = "llvm.intr.vp.uitofp"(%a, %all, %c4_i32) : (!i, !m, i32) -> !f
  vector.print %30 : !f // CHECK-NEXT: ( 4.29497e+09, 20, 5, 100 )
  %31 = "llvm.intr.vp.sitofp"(%a, %all, %c4_i32) : (!i, !m, i32) -> !f
  vector.print %31 : !f // CHECK-NEXT: ( -7, 20, 5, 100 )
  %32 = "llvm.intr.vp.fpext"(%x, %all, %c4_i32) : (!f, !m, i32) -> vector<4xf64>
  vector.print %32 : vector<4xf64> // CHECK-NEXT: ( 1.5, 7, 2.25, 8 )
  %33 = "llvm.intr.vp.fptrunc"(%32, %all, %c4_i32) : (vector<4xf64>, !m, i32) -> !f
  vector.print %33 : !f // CHECK-NEXT: ( 1.5, 7, 2.25, 8 )
  %pointers = "llvm.intr.vp.inttoptr"(%b, %all, %c4_i32) : (!i, !m, i32) -> !p
  %34 = "llvm.intr.vp.ptrtoint"(%pointers, %all, %c4_i32) : (!p, !m, i32) -> !i
  vector.print %34 : !i // CHECK-NEXT: ( 2, 3, 7, 1 )

  %35 = "llvm.intr.vp.reduce.add"(%c3_i32, %a, %some, %c3_i32) : (i32, !i, !m, i32) -> i32
  vector.print %35 : i32 // CHECK-NEXT: 1
  %36 = "llvm.intr.vp.reduce.mul"(%c3_i32, %a, %some, %c3_i32) : (i32, !i, !m, i32) -> i32
  vector.print %36 : i32 // CHECK-NEXT: -105
  %37 = "llvm.intr.vp.reduce.and"(%c3_i32, %a, %some, %c3_i32) : (i32, !i, !m, i32) -> i32
  vector.print %37 : i32 // CHECK-NEXT: 1
  %38 = "llvm.intr.vp.reduce.or"(%c3_i32, %a, %some, %c3_i32) : (i32, !i, !m, i32) -> i32
  vector.print %38 : i32 // CHECK-NEXT: -1
  %39 = "llvm.intr.vp.reduce.xor"(%c3_i32, %a, %some, %c3_i32) : (i32, !i, !m, i32) -> i32
  vector.print %39 : i32 // CHECK-NEXT: -1
  %40 = "llvm.intr.vp.reduce.smax"(%c3_i32, %a, %some, %c3_i32) : (i32, !i, !m, i32) -> i32
  vector.print %40 : i32 // CHECK-NEXT: 5
  %41 = "llvm.intr.vp.reduce.smin"(%c3_i32, %a, %some, %c3_i32) : (i32, !i, !m, i32) -> i32
  vector.print %41 : i32 // CHECK-NEXT: -7
  %42 = "llvm.intr.vp.reduce.umax"(%c3_i32, %a, %some, %c3_i32) : (i32, !i, !m, i32) -> i32
  vector.print %42 : i32 // CHECK-NEXT: -7
  %43 = "llvm.intr.vp.reduce.umin"(%c3_i32, %a, %some, %c3_i32) : (i32, !i, !m, i32) -> i32
  vector.print %43 : i32 // CHECK-NEXT: 3
  %44 = "llvm.intr.vp.reduce.fadd"(%c2.0_f32, %y, %some, %c3_i32) : (f32, !f, !m, i32) -> f32
  vector.print %44 : f32 // CHECK-NEXT: 6.5
  %45 = "llvm.intr.vp.reduce.fmul"(%c2.0_f32, %y, %some, %c3_i32) : (f32, !f, !m, i32) -> f32
  vector.print %45 : f32 // CHECK-NEXT: 4
  %46 = "llvm.intr.vp.reduce.fmax"(%c2.0_f32, %y, %some, %c3_i32) : (f32, !f, !m, i32) -> f32
  vector.print %46 : f32 // CHECK-NEXT: 4
  %47 = "llvm.intr.vp.reduce.fmin"(%c2.0_f32, %y, %some, %c3_i32) : (f32, !f, !m, i32) -> f32
  vector.print %47 : f32 // CHECK-NEXT: 0.5

  %48 = "llvm.intr.vp.select"(%some, %a, %b, %c4_i32) : (!m, !i, !i, i32) -> !i
  vector.print %48 : !i // CHECK-NEXT: ( -7, 3, 5, 100 )
  %49 = "llvm.intr.vp.merge"(%some, %a, %b, %c3_i32) : (!m, !i, !i, i32) -> !i
  vector.print %49 : !i // CHECK-NEXT: ( -7, 3, 5, 1 )
  %zeros = llvm.mlir.constant(dense<[2, 0, 7, 0]> : !i) : !i
  %safe = "llvm.intr.vp.sdiv"(%a, %zeros, %some, %c3_i32) : (!i, !i, !m, i32) -> !i
  %50 = llvm.extractelement %safe[%c0_i32 : i32] : !i
  vector.print %50 : i32 // CHECK-NEXT: -3

  %memory = llvm.alloca %c4_i32 x i32 {alignment = 16} : (i32) -> !llvm.ptr
  llvm.store %b, %memory : !i, !llvm.ptr
  "llvm.intr.vp.store"(%a, %memory, %some, %c3_i32) : (!i, !llvm.ptr, !m, i32) -> ()
  %51 = "llvm.intr.vp.load"(%memory, %all, %c4_i32) : (!llvm.ptr, !m, i32) -> !i
  vector.print %51 : !i // CHECK-NEXT: ( -7, 3, 5, 1 )
  return
}

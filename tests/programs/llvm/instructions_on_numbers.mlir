// Arithmetic, comparisons and casts, on values that tell signed from unsigned.
func.func @main() {
  %c127_i8 = llvm.mlir.constant(127 : i8) : i8
  %c3_i8 = llvm.mlir.constant(3 : i8) : i8
  %c-7_i8 = llvm.mlir.constant(-7 : i8) : i8
  %c-7.5_f32 = llvm.mlir.constant(-7.5 : f32) : f32
  %c2.0_f32 = llvm.mlir.constant(2.0 : f32) : f32
  %c200.5_f32 = llvm.mlir.constant(200.5 : f32) : f32
  %c2049.0_f32 = llvm.mlir.constant(2049.0 : f32) : f32
  %0 = llvm.add %c127_i8, %c3_i8 : i8
  vector.print %0 : i8 // CHECK: -126
  %1 = llvm.sub %c-7_i8, %c3_i8 overflow<nsw> : i8
  vector.print %1 : i8 // CHECK-NEXT: -10
  %2 = llvm.mul %c-7_i8, %c3_i8 overflow<nsw> : i8
  vector.print %2 : i8 // CHECK-NEXT: -21
  %3 = llvm.sdiv %c-7_i8, %c3_i8 : i8
  vector.print %3 : i8 // CHECK-NEXT: -2
  %4 = llvm.udiv exact %c-7_i8, %c3_i8 : i8
  vector.print %4 : i8 // CHECK-NEXT: 83
  %5 = llvm.srem %c-7_i8, %c3_i8 : i8
  vector.print %5 : i8 // CHECK-NEXT: -1
  %6 = llvm.urem %c-7_i8, %c127_i8 : i8
  vector.print %6 : i8 // CHECK-NEXT: 122
  %7 = llvm.and %c-7_i8, %c3_i8 : i8
  vector.print %7 : i8 // CHECK-NEXT: 1
  %8 = llvm.or %c-7_i8, %c3_i8 : i8
  vector.print %8 : i8 // CHECK-NEXT: -5
  %9 = llvm.xor %c-7_i8, %c3_i8 : i8
  vector.print %9 : i8 // CHECK-NEXT: -6
  %10 = llvm.shl %c-7_i8, %c3_i8 : i8
  vector.print %10 : i8 // CHECK-NEXT: -56
  %11 = llvm.lshr %c-7_i8, %c3_i8 : i8
  vector.print %11 : i8 // CHECK-NEXT: 31
  %12 = llvm.ashr %c-7_i8, %c3_i8 : i8
  vector.print %12 : i8 // CHECK-NEXT: -1
  %13 = llvm.icmp "slt" %c-7_i8, %c3_i8 : i8
  vector.print %13 : i1 // CHECK-NEXT: 1
  %14 = llvm.icmp "ult" %c-7_i8, %c3_i8 : i8
  vector.print %14 : i1 // CHECK-NEXT: 0
  %15 = llvm.select %13, %c-7_i8, %c3_i8 : i1, i8
  vector.print %15 : i8 // CHECK-NEXT: -7
  %16 = llvm.freeze %c3_i8 : i8
  vector.print %16 : i8 // CHECK-NEXT: 3

  %17 = llvm.fadd %c-7.5_f32, %c2.0_f32 {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
  vector.print %17 : f32 // CHECK-NEXT: -5.5
  %18 = llvm.fsub %c-7.5_f32, %c2.0_f32 : f32
  vector.print %18 : f32 // CHECK-NEXT: -9.5
  %19 = llvm.fmul %c-7.5_f32, %c2.0_f32 : f32
  vector.print %19 : f32 // CHECK-NEXT: -15
  %20 = llvm.fdiv %c-7.5_f32, %c2.0_f32 : f32
  vector.print %20 : f32 // CHECK-NEXT: -3.75
  %21 = llvm.frem %c-7.5_f32, %c2.0_f32 : f32
  vector.print %21 : f32 // CHECK-NEXT: -1.5
  %22 = llvm.fneg %c-7.5_f32 : f32
  vector.print %22 : f32 // CHECK-NEXT: 7.5
  %nan = llvm.mlir.constant(0x7FC00000 : f32) : f32
  %23 = llvm.fcmp "olt" %nan, %c2.0_f32 : f32
  vector.print %23 : i1 // CHECK-NEXT: 0
  %24 = llvm.fcmp "ult" %nan, %c2.0_f32 : f32
  vector.print %24 : i1 // CHECK-NEXT: 1

  %25 = llvm.sext %c-7_i8 : i8 to i37
  vector.print %25 : i37 // CHECK-NEXT: -7
  %26 = llvm.zext %c-7_i8 : i8 to i37
  vector.print %26 : i37 // CHECK-NEXT: 249
  %27 = llvm.trunc %c-7_i8 : i8 to i3
  vector.print %27 : i3 // CHECK-NEXT: 1
  %28 = llvm.sitofp %c-7_i8 : i8 to f32
  vector.print %28 : f32 // CHECK-NEXT: -7
  %29 = llvm.uitofp %c-7_i8 : i8 to f64
  vector.print %29 : f64 // CHECK-NEXT: 249
  %30 = llvm.fptosi %c-7.5_f32 : f32 to i8
  vector.print %30 : i8 // CHECK-NEXT: -7
  %31 = llvm.fptoui %c200.5_f32 : f32 to i8
  vector.print %31 : i8 // CHECK-NEXT: -56
  %half = llvm.fptrunc %c2049.0_f32 : f32 to f16
  %32 = llvm.fpext %half : f16 to f64
  vector.print %32 : f64 // CHECK-NEXT: 2048
  %33 = llvm.bitcast %c2.0_f32 : f32 to i32
  vector.print %33 : i32 // CHECK-NEXT: 1073741824

  // An integer is zero-extended to an address.
  %pointer = llvm.inttoptr %c-7_i8 : i8 to !llvm.ptr
  %far = llvm.addrspacecast %pointer : !llvm.ptr to !llvm.ptr<1>
  %34 = llvm.ptrtoint %far : !llvm.ptr<1> to i32
  vector.print %34 : i32 // CHECK-NEXT: 249
  %null = llvm.mlir.zero : !llvm.ptr
  %35 = llvm.icmp "ugt" %pointer, %null : !llvm.ptr
  vector.print %35 : i1 // CHECK-NEXT: 1
  return
}

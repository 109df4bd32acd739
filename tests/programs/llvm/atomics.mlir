// Each update gives the value that the one before it left.
func.func @main() {
  %c1_i32 = llvm.mlir.constant(1 : i32) : i32
  %c5_i32 = llvm.mlir.constant(5 : i32) : i32
  %c12_i32 = llvm.mlir.constant(12 : i32) : i32
  %c3_i32 = llvm.mlir.constant(3 : i32) : i32
  %c7_i32 = llvm.mlir.constant(7 : i32) : i32
  %c-16_i32 = llvm.mlir.constant(-16 : i32) : i32
  %c-4_i32 = llvm.mlir.constant(-4 : i32) : i32
  %c9_i32 = llvm.mlir.constant(9 : i32) : i32
  %c8_i32 = llvm.mlir.constant(8 : i32) : i32
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1.5_f64 = llvm.mlir.constant(1.5 : f64) : f64
  %c4.0_f64 = llvm.mlir.constant(4.0 : f64) : f64
  %c8.0_f64 = llvm.mlir.constant(8.0 : f64) : f64
  %c-1.0_f64 = llvm.mlir.constant(-1.0 : f64) : f64
  %cell = llvm.alloca %c1_i32 x i64 : (i32) -> !llvm.ptr
  llvm.store %c5_i32, %cell atomic release {alignment = 4} : i32, !llvm.ptr
  %0 = llvm.atomicrmw xchg %cell, %c12_i32 monotonic : !llvm.ptr, i32
  vector.print %0 : i32 // CHECK: 5
  %1 = llvm.atomicrmw add %cell, %c3_i32 monotonic : !llvm.ptr, i32
  vector.print %1 : i32 // CHECK-NEXT: 12
  %2 = llvm.atomicrmw sub %cell, %c1_i32 monotonic : !llvm.ptr, i32
  vector.print %2 : i32 // CHECK-NEXT: 15
  %3 = llvm.atomicrmw _and %cell, %c7_i32 monotonic : !llvm.ptr, i32
  vector.print %3 : i32 // CHECK-NEXT: 14
  %4 = llvm.atomicrmw nand %cell, %c3_i32 monotonic : !llvm.ptr, i32
  vector.print %4 : i32 // CHECK-NEXT: 6
  %5 = llvm.atomicrmw _or %cell, %c1_i32 monotonic : !llvm.ptr, i32
  vector.print %5 : i32 // CHECK-NEXT: -3
  %6 = llvm.atomicrmw _xor %cell, %c-16_i32 monotonic : !llvm.ptr, i32
  vector.print %6 : i32 // CHECK-NEXT: -3
  %7 = llvm.atomicrmw min %cell, %c-4_i32 monotonic : !llvm.ptr, i32
  vector.print %7 : i32 // CHECK-NEXT: 13
  %8 = llvm.atomicrmw umax %cell, %c9_i32 monotonic : !llvm.ptr, i32
  vector.print %8 : i32 // CHECK-NEXT: -4
  %9 = llvm.atomicrmw max %cell, %c9_i32 monotonic : !llvm.ptr, i32
  vector.print %9 : i32 // CHECK-NEXT: -4
  %10 = llvm.atomicrmw umin %cell, %c8_i32 monotonic : !llvm.ptr, i32
  vector.print %10 : i32 // CHECK-NEXT: 9
  %11 = llvm.atomicrmw uinc_wrap %cell, %c9_i32 monotonic : !llvm.ptr, i32
  vector.print %11 : i32 // CHECK-NEXT: 8
  %12 = llvm.atomicrmw uinc_wrap %cell, %c9_i32 monotonic : !llvm.ptr, i32
  vector.print %12 : i32 // CHECK-NEXT: 9
  %13 = llvm.atomicrmw udec_wrap %cell, %c9_i32 monotonic : !llvm.ptr, i32
  vector.print %13 : i32 // CHECK-NEXT: 0
  %14 = llvm.atomicrmw udec_wrap %cell, %c9_i32 monotonic : !llvm.ptr, i32
  vector.print %14 : i32 // CHECK-NEXT: 9
  %15 = llvm.atomicrmw usub_cond %cell, %c9_i32 monotonic : !llvm.ptr, i32
  vector.print %15 : i32 // CHECK-NEXT: 8
  %16 = llvm.atomicrmw usub_cond %cell, %c3_i32 monotonic : !llvm.ptr, i32
  vector.print %16 : i32 // CHECK-NEXT: 8
  %17 = llvm.atomicrmw usub_sat %cell, %c9_i32 monotonic : !llvm.ptr, i32
  vector.print %17 : i32 // CHECK-NEXT: 5
  llvm.fence seq_cst
  %18 = llvm.cmpxchg %cell, %c1_i32, %c7_i32 acq_rel monotonic : !llvm.ptr, i32
  %19 = llvm.extractvalue %18[0] : !llvm.struct<(i32, i1)>
  vector.print %19 : i32 // CHECK-NEXT: 0
  %20 = llvm.extractvalue %18[1] : !llvm.struct<(i32, i1)>
  vector.print %20 : i1 // CHECK-NEXT: 0
  %21 = llvm.cmpxchg %cell, %c0_i32, %c7_i32 acq_rel monotonic : !llvm.ptr, i32
  %22 = llvm.extractvalue %21[0] : !llvm.struct<(i32, i1)>
  vector.print %22 : i32 // CHECK-NEXT: 0
  %23 = llvm.extractvalue %21[1] : !llvm.struct<(i32, i1)>
  vector.print %23 : i1 // CHECK-NEXT: 1
  %24 = llvm.load %cell atomic acquire {alignment = 4} : !llvm.ptr -> i32
  vector.print %24 : i32 // CHECK-NEXT: 7

  llvm.store %c1.5_f64, %cell : f64, !llvm.ptr
  %25 = llvm.atomicrmw fadd %cell, %c4.0_f64 seq_cst : !llvm.ptr, f64
  vector.print %25 : f64 // CHECK-NEXT: 1.5
  %26 = llvm.atomicrmw fsub %cell, %c1.5_f64 seq_cst : !llvm.ptr, f64
  vector.print %26 : f64 // CHECK-NEXT: 5.5
  %27 = llvm.atomicrmw fmax %cell, %c8.0_f64 seq_cst : !llvm.ptr, f64
  vector.print %27 : f64 // CHECK-NEXT: 4
  %28 = llvm.atomicrmw fmin %cell, %c1.5_f64 seq_cst : !llvm.ptr, f64
  vector.print %28 : f64 // CHECK-NEXT: 8
  %29 = llvm.atomicrmw fmaximum %cell, %c4.0_f64 seq_cst : !llvm.ptr, f64
  vector.print %29 : f64 // CHECK-NEXT: 1.5
  %30 = llvm.atomicrmw fminimum %cell, %c-1.0_f64 seq_cst : !llvm.ptr, f64
  vector.print %30 : f64 // CHECK-NEXT: 4
  %31 = llvm.load %cell : !llvm.ptr -> f64
  vector.print %31 : f64 // CHECK-NEXT: -1

  %pair = llvm.mlir.constant(dense<[1.0, 2.0]> : vector<2xf32>) : vector<2xf32>
  llvm.store %pair, %cell : vector<2xf32>, !llvm.ptr
  %before = llvm.atomicrmw fadd %cell, %pair monotonic : !llvm.ptr, vector<2xf32>
  %32 = llvm.load %cell : !llvm.ptr -> vector<2xf32>
  vector.print %32 : vector<2xf32> // CHECK-NEXT: ( 2, 4 )
  %old = llvm.atomicrmw xchg %cell, %cell monotonic : !llvm.ptr, !llvm.ptr
  %new = llvm.load %cell : !llvm.ptr -> !llvm.ptr
  %33 = llvm.icmp "eq" %new, %cell : !llvm.ptr
  vector.print %33 : i1 // CHECK-NEXT: 1
  return
}

// Globals start as an attribute, as zeros, or as what a region computes.
!entry = !llvm.struct<(i8, ptr)>

llvm.comdat @groups {
  llvm.comdat_selector @any any
}
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
llvm.linker_options ["lib", "m"]

llvm.mlir.global linkonce_odr @table(dense<[[1, 2], [3, 4]]> : tensor<2x2xi16>) comdat(@groups::@any) : !llvm.array<2 x array<2 x i16>>
llvm.mlir.global internal constant @splat(dense<2.5> : tensor<100000xf32>) : !llvm.array<100000 x f32>
llvm.mlir.global internal constant @rows(dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>) : !llvm.array<2 x vector<3xi32>>
llvm.mlir.global internal @widened(-2 : i8) {alignment = 128} : i64
llvm.mlir.global internal @zeros() : !llvm.array<100000 x i64> {
  %zeros = llvm.mlir.zero : !llvm.array<100000 x i64>
  llvm.return %zeros : !llvm.array<100000 x i64>
}
llvm.mlir.global internal constant @entry() : !entry {
  %table = llvm.mlir.addressof @table : !llvm.ptr
  %last = llvm.getelementptr %table[3] : (!llvm.ptr) -> !llvm.ptr, i16
  %empty = llvm.mlir.zero : !entry
  %filled = llvm.insertvalue %last, %empty[1] : !entry
  llvm.return %filled : !entry
}
llvm.mlir.alias internal @other_name : i64 {
  %address = llvm.mlir.addressof @widened : !llvm.ptr
  llvm.return %address : !llvm.ptr
}
llvm.mlir.global external @opterr() : i32 // libc's, which starts as 1

func.func @main() {
  %splat = llvm.mlir.addressof @splat : !llvm.ptr
  %far = llvm.getelementptr %splat[99999] : (!llvm.ptr) -> !llvm.ptr, f32
  %0 = llvm.load %far : !llvm.ptr -> f32
  vector.print %0 : f32 // CHECK: 2.5
  %rows = llvm.mlir.addressof @rows : !llvm.ptr
  %row = llvm.getelementptr %rows[1] : (!llvm.ptr) -> !llvm.ptr, vector<3xi32>
  %1 = llvm.load %row : !llvm.ptr -> vector<3xi32>
  vector.print %1 : vector<3xi32> // CHECK-NEXT: ( 4, 5, 6 )
  %zeros = llvm.mlir.addressof @zeros : !llvm.ptr
  %2 = llvm.load %zeros : !llvm.ptr -> i64
  vector.print %2 : i64 // CHECK-NEXT: 0
  %entry = llvm.mlir.addressof @entry : !llvm.ptr
  %fields = llvm.load %entry : !llvm.ptr -> !entry
  %last = llvm.extractvalue %fields[1] : !entry
  %3 = llvm.load %last : !llvm.ptr -> i16
  vector.print %3 : i16 // CHECK-NEXT: 4
  %other = llvm.mlir.addressof @other_name : !llvm.ptr
  %4 = llvm.load %other : !llvm.ptr -> i64
  vector.print %4 : i64 // CHECK-NEXT: -2
  %5 = llvm.ptrtoint %other : !llvm.ptr to i7
  vector.print %5 : i7 // CHECK-NEXT: 0
  %opterr = llvm.mlir.addressof @opterr : !llvm.ptr
  %6 = llvm.load %opterr : !llvm.ptr -> i32
  vector.print %6 : i32 // CHECK-NEXT: 1
  return
}

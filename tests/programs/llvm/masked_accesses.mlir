// Lanes that are switched off touch no memory.
!v = vector<4xi32>
!mask = vector<4xi1>
!places = vector<4x!llvm.ptr>
llvm.mlir.global internal @data(dense<[10, 11, 12, 13, 14, 15, 16, 17]> : tensor<8xi32>) {alignment = 32} : !llvm.array<8 x i32>

func.func @main() {
  %data = llvm.mlir.addressof @data : !llvm.ptr
  %v = llvm.mlir.constant(dense<[-1, -2, -3, -4]> : !v) : !v
  %mask = llvm.mlir.constant(dense<[true, false, true, true]> : !mask) : !mask
  %order = llvm.mlir.constant(dense<[7, 1000000000, 0, 2]> : !v) : !v
  %places = llvm.getelementptr %data[%order] : (!llvm.ptr, !v) -> !places, i32
  %0 = llvm.intr.masked.load %data, %mask, %v {alignment = 4 : i32} : (!llvm.ptr, !mask, !v) -> !v
  vector.print %0 : !v // CHECK: ( 10, -2, 12, 13 )
  %1 = llvm.intr.masked.gather %places, %mask, %v {alignment = 4 : i32} : (!places, !mask, !v) -> !v
  vector.print %1 : !v // CHECK-NEXT: ( 17, -2, 10, 12 )
  %2 = "llvm.intr.masked.expandload"(%data, %mask, %v) : (!llvm.ptr, !mask, !v) -> !v
  vector.print %2 : !v // CHECK-NEXT: ( 10, -2, 11, 12 )
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.zero : !mask
  %3 = llvm.intr.masked.load %null, %none, %v {alignment = 4 : i32} : (!llvm.ptr, !mask, !v) -> !v
  vector.print %3 : !v // CHECK-NEXT: ( -1, -2, -3, -4 )

  llvm.intr.masked.store %v, %data, %mask {alignment = 4 : i32} : !v, !mask into !llvm.ptr
  %4 = llvm.load %data : !llvm.ptr -> vector<8xi32>
  vector.print %4 : vector<8xi32> // CHECK-NEXT: ( -1, 11, -3, -4, 14, 15, 16, 17 )
  llvm.intr.masked.scatter %v, %places, %mask {alignment = 4 : i32} : !v, !mask into !places
  %5 = llvm.load %data : !llvm.ptr -> vector<8xi32>
  vector.print %5 : vector<8xi32> // CHECK-NEXT: ( -3, 11, -4, -4, 14, 15, 16, -1 )
  "llvm.intr.masked.compressstore"(%v, %data, %mask) : (!v, !llvm.ptr, !mask) -> ()
  %6 = llvm.load %data : !llvm.ptr -> vector<8xi32>
  vector.print %6 : vector<8xi32> // CHECK-NEXT: ( -1, -3, -4, -4, 14, 15, 16, -1 )
  return
}

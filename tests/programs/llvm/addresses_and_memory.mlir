// Layouts as getelementptr sees them, the stack, the heap, and blocks of bytes.
!padded = !llvm.struct<(i8, array<3 x i32>, f64)>
!packed = !llvm.struct<packed (i8, array<3 x i32>, f64)>

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)

// Ten thousand allocas of a megabyte fit only if each is given back.
llvm.func @churn(%bytes: i64) -> i64 {
  %c0_i64 = llvm.mlir.constant(0 : i64) : i64
  %c1_i64 = llvm.mlir.constant(1 : i64) : i64
  %c10000_i64 = llvm.mlir.constant(10000 : i64) : i64
  llvm.br ^next(%c0_i64 : i64)
^next(%count: i64):
  %mark = llvm.intr.stacksave : !llvm.ptr
  %block = llvm.alloca %bytes x i8 : (i64) -> !llvm.ptr
  llvm.store volatile %count, %block : i64, !llvm.ptr
  %seen = llvm.load volatile %block : !llvm.ptr -> i64
  llvm.intr.stackrestore %mark : !llvm.ptr
  %more = llvm.add %seen, %c1_i64 : i64
  %again = llvm.icmp "slt" %more, %c10000_i64 : i64
  llvm.cond_br %again, ^next(%more : i64), ^done
^done:
  llvm.return %more : i64
}

func.func @main() {
  %c-1_i8 = llvm.mlir.constant(-1 : i8) : i8
  %c-8_i64 = llvm.mlir.constant(-8 : i64) : i64
  %c1_i64 = llvm.mlir.constant(1 : i64) : i64
  %c77_i32 = llvm.mlir.constant(77 : i32) : i32
  %c8_i64 = llvm.mlir.constant(8 : i64) : i64
  %c5_i8 = llvm.mlir.constant(5 : i8) : i8
  %c2_i32 = llvm.mlir.constant(2 : i32) : i32
  %c4_i64 = llvm.mlir.constant(4 : i64) : i64
  %c0_i32 = llvm.mlir.constant(0 : i32) : i32
  %c1048576_i64 = llvm.mlir.constant(1048576 : i64) : i64
  %null = llvm.mlir.zero : !llvm.ptr
  %p = llvm.getelementptr %null[2, 1, %c-1_i8] : (!llvm.ptr, i8) -> !llvm.ptr, !padded
  %0 = llvm.ptrtoint %p : !llvm.ptr to i64
  vector.print %0 : i64 // CHECK: 48
  %q = llvm.getelementptr %null[1, 2] : (!llvm.ptr) -> !llvm.ptr, !packed
  %1 = llvm.ptrtoint %q : !llvm.ptr to i64
  vector.print %1 : i64 // CHECK-NEXT: 34
  %masked = llvm.intr.ptrmask %q, %c-8_i64 : (!llvm.ptr, i64) -> !llvm.ptr
  %2 = llvm.ptrtoint %masked : !llvm.ptr to i64
  vector.print %2 : i64 // CHECK-NEXT: 32
  %steps = llvm.mlir.constant(dense<[0, 3]> : vector<2xi32>) : vector<2xi32>
  %each = llvm.getelementptr %q[%steps, 2] : (!llvm.ptr, vector<2xi32>) -> vector<2x!llvm.ptr>, !padded
  %3 = llvm.ptrtoint %each : vector<2x!llvm.ptr> to vector<2xi64>
  vector.print %3 : vector<2xi64> // CHECK-NEXT: ( 50, 122 )

  %slot = llvm.alloca %c1_i64 x !padded {alignment = 256} : (i64) -> !llvm.ptr
  %4 = llvm.ptrtoint %slot : !llvm.ptr to i8
  vector.print %4 : i8 // CHECK-NEXT: 0
  %zeros = llvm.mlir.zero : !padded
  %record = llvm.insertvalue %c77_i32, %zeros[1, 2] : !padded
  llvm.store %record, %slot : !padded, !llvm.ptr
  %word = llvm.getelementptr inbounds %slot[3] : (!llvm.ptr) -> !llvm.ptr, i32
  %5 = llvm.load %word : !llvm.ptr -> i32
  vector.print %5 : i32 // CHECK-NEXT: 77

  %heap = llvm.call @malloc(%c8_i64) : (i64) -> !llvm.ptr
  %second = llvm.getelementptr %heap[1] : (!llvm.ptr) -> !llvm.ptr, i8
  "llvm.intr.memset"(%heap, %c-1_i8, %c8_i64) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  "llvm.intr.memset.inline"(%second, %c5_i8) <{isVolatile = false, len = 6}> : (!llvm.ptr, i8) -> ()
  "llvm.intr.memcpy"(%second, %word, %c2_i32) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %6 = llvm.load %heap {alignment = 1} : !llvm.ptr -> vector<8xi8>
  vector.print %6 : vector<8xi8> // CHECK-NEXT: ( -1, 77, 0, 5, 5, 5, 5, -1 )
  "llvm.intr.memmove"(%second, %heap, %c4_i64) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy.inline"(%heap, %word) <{isVolatile = false, len = 1}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memcpy"(%null, %null, %c0_i32) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %7 = llvm.load %heap {alignment = 1} : !llvm.ptr -> vector<8xi8>
  vector.print %7 : vector<8xi8> // CHECK-NEXT: ( 77, -1, 77, 0, 5, 5, 5, -1 )
  llvm.call @free(%heap) : (!llvm.ptr) -> ()

  %8 = llvm.call @churn(%c1048576_i64) : (i64) -> i64
  vector.print %8 : i64 // CHECK-NEXT: 10000
  return
}

// A memref reaches C as its fields, as a rank and a descriptor, or through the C interface.
func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemref1dI32(memref<?xi32>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefI32(memref<*xi32>, memref<*xi32>) -> i64
    attributes {llvm.emit_c_interface}
// The first field is the allocated pointer, and C ignores the rest.
func.func private @puts(memref<3xi8>) -> i32

memref.global @numbers : memref<3xi32> = dense<[4, 5, 6]>

func.func @main() {
  %numbers = memref.get_global @numbers : memref<3xi32>
  %unranked = memref.cast %numbers : memref<3xi32> to memref<*xi32>
  call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()  // CHECK: [4, 5, 6]
  %dynamic = memref.cast %numbers : memref<3xi32> to memref<?xi32>
  call @printMemref1dI32(%dynamic) : (memref<?xi32>) -> ()  // CHECK: [4, 5, 6]
  %errors = call @verifyMemRefI32(%unranked, %unranked) : (memref<*xi32>, memref<*xi32>) -> i64
  vector.print %errors : i64  // CHECK-NEXT: 0

  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %o = arith.constant 111 : i8
  %k = arith.constant 107 : i8
  %end = arith.constant 0 : i8
  %text = memref.alloca() : memref<3xi8>
  memref.store %o, %text[%c0] : memref<3xi8>
  memref.store %k, %text[%c1] : memref<3xi8>
  memref.store %end, %text[%c2] : memref<3xi8>
  %written = call @puts(%text) : (memref<3xi8>) -> i32  // CHECK-NEXT: ok
  return
}

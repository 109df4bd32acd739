// Casts between the two forms of a value.
!descriptor = !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
func.func @main() -> (i64, i32, i64, index) {
  %c1 = arith.constant 1 : index
  %two = arith.constant 2 : i64
  %nine = arith.constant 9 : i32
  %c2 = builtin.unrealized_conversion_cast %two : i64 to index
  %buffer = memref.alloca() : memref<4xi32>
  memref.store %nine, %buffer[%c2] : memref<4xi32>

  %fields = builtin.unrealized_conversion_cast %buffer : memref<4xi32> to !descriptor
  %size = llvm.extractvalue %fields[3, 0] : !descriptor
  %shorter = llvm.insertvalue %two, %fields[3, 0] : !descriptor
  %sparser = llvm.insertvalue %two, %shorter[4, 0] : !descriptor
  %even = builtin.unrealized_conversion_cast %sparser : !descriptor to memref<?xi32, strided<[?]>>
  %element = memref.load %even[%c1] : memref<?xi32, strided<[?]>>

  %unranked = memref.cast %buffer : memref<4xi32> to memref<*xi32>
  %pair = builtin.unrealized_conversion_cast %unranked : memref<*xi32> to !llvm.struct<(i64, ptr)>
  %rank = llvm.extractvalue %pair[0] : !llvm.struct<(i64, ptr)>
  %copy = llvm.insertvalue %rank, %pair[0] : !llvm.struct<(i64, ptr)>
  %back = builtin.unrealized_conversion_cast %copy : !llvm.struct<(i64, ptr)> to memref<*xi32>
  %c0 = arith.constant 0 : index
  %length = memref.dim %back, %c0 : memref<*xi32>
  return %size, %element, %rank, %length : i64, i32, i64, index
  // CHECK: 4
  // CHECK-NEXT: 9
  // CHECK-NEXT: 1
  // CHECK-NEXT: 4
}

// -----

// Casts that undo each other.
func.func @main() -> i64 {
  %value = arith.constant 4294967297 : i64
  %halves:2 = builtin.unrealized_conversion_cast %value : i64 to i8, f32
  %other = builtin.unrealized_conversion_cast %halves#0, %halves#1 : i8, f32 to f64
  %back = builtin.unrealized_conversion_cast %other : f64 to i64
  return %back : i64 // CHECK: 4294967297
}

// -----

func.func @main() -> f32 {
  %value = arith.constant 1 : i32
  %float = builtin.unrealized_conversion_cast %value : i32 to f32
  %sum = arith.addf %float, %float : f32 // expected-error {{unsupported: this uses a 'f32' from a 'builtin.unrealized_conversion_cast'}}
  return %sum : f32
}

// A function value passed to C is an address that C can call.
func.func private @qsort(index, index, index, (!llvm.ptr, !llvm.ptr) -> i32)
func.func private @printMemrefI32(memref<*xi32>)

memref.global @numbers : memref<4xi32> = dense<[3, 9, 1, 4]>

func.func @descending(%left: !llvm.ptr, %right: !llvm.ptr) -> i32 {
  %a = llvm.load %left : !llvm.ptr -> i32
  %b = llvm.load %right : !llvm.ptr -> i32
  %order = arith.subi %b, %a : i32
  return %order : i32
}

func.func @main() {
  %c4 = arith.constant 4 : index
  %numbers = memref.get_global @numbers : memref<4xi32>
  %first = memref.extract_aligned_pointer_as_index %numbers : memref<4xi32> -> index
  %compare = constant @descending : (!llvm.ptr, !llvm.ptr) -> i32
  call @qsort(%first, %c4, %c4, %compare)
      : (index, index, index, (!llvm.ptr, !llvm.ptr) -> i32) -> ()
  %unranked = memref.cast %numbers : memref<4xi32> to memref<*xi32>
  call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()  // CHECK: [9, 4, 3, 1]
  return
}

// flags: --engine=jit
// An output that the caches cannot hold is written past them, from wherever in a line it starts.
func.func @count_from(%buffer: memref<33600100xi8>, %offset: index) {
  %zero = arith.constant 0 : index
  %numbers = memref.view %buffer[%offset][] : memref<33600100xi8> to memref<4200003xi64>
  affine.for %i = 0 to 4200003 {
    %count = arith.addi %i, %offset : index
    %number = arith.index_cast %count : index to i64
    affine.store %number, %numbers[%i] : memref<4200003xi64>
  }
  vector.print str "filled\n"
  %sum = affine.for %i = 0 to 4200003 iter_args(%so_far = %zero) -> index {
    %number = affine.load %numbers[%i] : memref<4200003xi64>
    %count = arith.index_cast %number : i64 to index
    %excess = arith.subi %count, %i : index
    %next = arith.addi %so_far, %excess : index
    affine.yield %next : index
  }
  vector.print %sum : index
  return
}

func.func @main() {
  %buffer = memref.alloc() {alignment = 64} : memref<33600100xi8>
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %c32 = arith.constant 32 : index
  func.call @count_from(%buffer, %c32) : (memref<33600100xi8>, index) -> ()  // CHECK: 134400096
  func.call @count_from(%buffer, %c8) : (memref<33600100xi8>, index) -> ()  // CHECK: 33600024
  func.call @count_from(%buffer, %c3) : (memref<33600100xi8>, index) -> ()  // CHECK: 12600009
  return
}

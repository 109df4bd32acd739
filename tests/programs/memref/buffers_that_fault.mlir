// The size in bytes wraps to 0.
func.func @main() {
  %c4294967296 = arith.constant 4294967296 : index
  // fault: @+1 out of memory
  %a = memref.alloc(%c4294967296, %c4294967296) : memref<?x?xi8>
  return
}
// -----
// An alloca of negative size.
func.func @main() {
  %c-1 = arith.constant -1 : index
  // fault: @+1 negative size
  %a = memref.alloca(%c-1) : memref<?xi8>
  return
}
// -----
// An alloca dies with its scope.
func.func @main() {
  %a = memref.alloca_scope -> memref<i32> {
    %inner = memref.alloca() : memref<i32>
    memref.alloca_scope.return %inner : memref<i32>
  }
  // fault: @+1 use after free
  %x = memref.load %a[] : memref<i32>
  vector.print %x : i32
  return
}
// -----
// Storing a descriptor is not borrowing it: the alloca keeps its handle.
func.func @main() {
  %table = memref.alloc() : memref<memref<i32>>
  memref.alloca_scope {
    %inner = memref.alloca() : memref<i32>
    memref.store %inner, %table[] : memref<memref<i32>>
  }
  %a = memref.load %table[] : memref<memref<i32>>
  // fault: @+1 use after free
  %x = memref.load %a[] : memref<i32>
  vector.print %x : i32
  return
}
// -----
// realloc frees its source, even when it shrinks.
func.func @main() {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<8xi32>
  %b = memref.realloc %a : memref<8xi32> to memref<4xi32>
  // fault: @+1 use after free
  %x = memref.load %a[%c0] : memref<8xi32>
  vector.print %x : i32
  return
}
// -----
// Only a buffer on the heap can be reallocated.
func.func @main() {
  %a = memref.alloca() : memref<8xi32>
  // fault: @+1 invalid free
  %b = memref.realloc %a : memref<8xi32> to memref<16xi32>
  return
}
// -----
// The ranks of a copy are known only at run time.
func.func @main() {
  %a = memref.alloc() : memref<8xi32>
  %b = memref.alloc() : memref<8x1xi32>
  %u = memref.cast %b : memref<8x1xi32> to memref<*xi32>
  // fault: @+1 shape mismatch
  memref.copy %a, %u : memref<8xi32> to memref<*xi32>
  return
}
// -----
// An atomic update writes.
memref.global constant @one : memref<i32> = dense<1>
func.func @main() {
  %g = memref.get_global @one : memref<i32>
  %two = arith.constant 2 : i32
  // fault: @+1 read-only
  %old = memref.atomic_rmw addi %two, %g[] : (i32, memref<i32>) -> i32
  return
}
// -----
// A transfer that starts inside its target and ends outside.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = memref.alloc() : memref<8xi32>
  %b = memref.alloc() : memref<4xi32, 1>
  %tag = memref.alloca() : memref<i32>
  // fault: @+1 out of bounds
  memref.dma_start %a[%c0], %b[%c2], %c3, %tag[] : memref<8xi32>, memref<4xi32, 1>, memref<i32>
  return
}
// -----
// C has freed the first buffer, so the clean-up after the fault must leave it alone.
func.func private @free(index)
func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloc() : memref<8xi32>
  %address = memref.extract_aligned_pointer_as_index %a : memref<8xi32> -> index
  func.call @free(%address) : (index) -> ()
  %b = memref.alloca() : memref<2xindex>
  // fault: @+1 out of bounds
  memref.store %c0, %b[%c2] : memref<2xindex>
  return
}

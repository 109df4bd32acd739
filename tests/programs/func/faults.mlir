func.func private @puts(memref<3xi8>) -> i32

func.func @main() {
  %text = memref.alloc() : memref<3xi8>
  memref.dealloc %text : memref<3xi8>
  // fault: @+1 use after free
  %written = call @puts(%text) : (memref<3xi8>) -> i32
  return
}

// -----

// A runner utility reads all of a view, so all of it must lie inside the allocation.
func.func private @printMemrefF32(memref<*xf32>)

func.func @main() {
  %buffer = memref.alloc() : memref<4xf32>
  %view = memref.reinterpret_cast %buffer to offset: [0], sizes: [400], strides: [1]
      : memref<4xf32> to memref<400xf32>
  %unranked = memref.cast %view : memref<400xf32> to memref<*xf32>
  // fault: @+1 out of bounds
  call @printMemrefF32(%unranked) : (memref<*xf32>) -> ()
  return
}

// -----

func.func @main() {
  %nothing = ub.poison : () -> i32
  // fault: @+1 null pointer
  %result = call_indirect %nothing() : () -> i32
  return
}

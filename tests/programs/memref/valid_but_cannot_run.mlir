// A tiled layout is a valid type, but has no descriptor.
!tiled = memref<16xf32, affine_map<(i) -> (i floordiv 4, i mod 4)>>

func.func @main() {
  %flat = memref.alloc() : memref<16xf32>
  %unranked = memref.cast %flat : memref<16xf32> to memref<*xf32>
  // expected-error@+1 {{unsupported}}
  %tiled = memref.cast %unranked : memref<*xf32> to !tiled
  return
}

// -----
// Nothing says how long this memref is.
func.func @main() {
  %null = ptr.constant #ptr.null : !ptr.ptr<#ptr.generic_space>
  // expected-error@+1 {{unsupported: ptr.from_ptr to 'memref<?xf32, #ptr.generic_space>' with no metadata}}
  %m = ptr.from_ptr %null : !ptr.ptr<#ptr.generic_space> -> memref<?xf32, #ptr.generic_space>
  return
}

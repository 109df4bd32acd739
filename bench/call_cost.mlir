// Tiny kernels of three memrefs, for call_cost.c. Each adds four floats to four others.

func.func @fixed(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>)
    attributes {llvm.emit_c_interface} {
  linalg.add ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  return
}

func.func @dynamic(%a: memref<?xf32>, %b: memref<?xf32>, %c: memref<?xf32>)
    attributes {llvm.emit_c_interface} {
  linalg.add ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<?xf32>)
  return
}

!any = memref<?xf32, strided<[?], offset: ?>>
func.func @strided(%a: !any, %b: !any, %c: !any) attributes {llvm.emit_c_interface} {
  linalg.add ins(%a, %b : !any, !any) outs(%c : !any)
  return
}

// fault: 8 shape mismatch
!line = memref<?xf32>
func.func @main() {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %signal = memref.alloca(%c4) : !line
  %three = memref.alloca(%c3) : !line
  linalg.conv_1d ins(%signal, %three : !line, !line) outs(%three : !line)
  return
}

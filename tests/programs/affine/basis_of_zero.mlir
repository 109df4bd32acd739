// fault: 4 division by zero
func.func @main() {
  %c0 = arith.constant 0 : index
  %digits:2 = affine.delinearize_index %c0 into (%c0) : index, index
  return
}

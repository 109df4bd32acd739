func.func @main() {
  %a = arith.constant 1 : index
  %b = arith.constant 0 : index
  // fault: @+1 division by zero
  %c = index.divu %a, %b
  return
}

// -----

func.func @main() {
  %a = arith.constant -9223372036854775808 : index
  %b = arith.constant -1 : index
  // fault: @+1 overflow
  %c = index.floordivs %a, %b
  return
}

func.func @main() {
  %a = arith.constant 1 : i32
  %b = arith.constant 0 : i32
  // fault: @+1 division by zero
  %c = arith.remui %a, %b : i32
  return
}

// -----

func.func @main() {
  %a = arith.constant 1 : i128
  %b = arith.constant 0 : i128
  // fault: @+1 division by zero
  %c = arith.ceildivui %a, %b : i128
  return
}

// -----

func.func @main() {
  %a = arith.constant dense<5> : vector<2xi16>
  %b = arith.constant dense<[1, 0]> : vector<2xi16>
  // fault: @+1 division by zero
  %c = arith.floordivsi %a, %b : vector<2xi16>
  return
}

// -----

func.func @main() {
  %a = arith.constant -64 : i7
  %b = arith.constant -1 : i7
  // fault: @+1 overflow
  %c = arith.ceildivsi %a, %b : i7
  return
}

func.func @main() {
  %a = arith.constant 0 : i32
  %b = arith.constant -1 : i32
  // fault: @+1 division by zero
  %c = math.ipowi %a, %b : i32
  return
}

// fault: 4 assert: the set {} is not {{}} or %s
func.func @main() {
  %false = arith.constant false
  cf.assert %false, "the set {} is not {{}} or %s"
  return
}

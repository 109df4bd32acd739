// fault: 4 assert
func.func @count_down(%from: index, %step: index) {
  %c0 = arith.constant 0 : index
  scf.for %i = %from to %c0 step %step {
    vector.print %i : index
  }
  return
}

func.func @main() {
  %from = arith.constant 3 : index
  %step = arith.constant -1 : index
  call @count_down(%from, %step) : (index, index) -> ()
  return
}

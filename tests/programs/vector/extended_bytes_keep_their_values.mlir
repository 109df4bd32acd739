// Arithmetic on extended bytes may be done in 16 bits, but only as far as its results fit them.
!bytes = vector<16xi8>
!words = vector<16xi32>

func.func @show(%lanes: !words) {
  %first = vector.extract_strided_slice %lanes {offsets = [0], sizes = [4], strides = [1]}
      : !words to vector<4xi32>
  vector.print %first : vector<4xi32>
  return
}

func.func @compute(%bytes: !bytes) {
  %unsigned = arith.extui %bytes : !bytes to !words
  %signed = arith.extsi %bytes : !bytes to !words
  %c9 = arith.constant dense<9> : !words
  %c257 = arith.constant dense<257> : !words
  %fits = arith.muli %unsigned, %c257 : !words
  func.call @show(%fits) : (!words) -> ()  // CHECK: ( 65535, 32896, 32639, 0 )
  %overflows = arith.addi %fits, %c9 : !words
  func.call @show(%overflows) : (!words) -> ()  // CHECK-NEXT: ( 65544, 32905, 32648, 9 )
  %larger = arith.maxsi %fits, %signed : !words
  func.call @show(%larger) : (!words) -> ()  // CHECK-NEXT: ( 65535, 32896, 32639, 0 )
  %quotient = arith.divui %fits, %c9 : !words
  func.call @show(%quotient) : (!words) -> ()  // CHECK-NEXT: ( 7281, 3655, 3626, 0 )
  %negative = arith.subi %signed, %unsigned : !words
  func.call @show(%negative) : (!words) -> ()  // CHECK-NEXT: ( -256, -256, 0, 0 )
  %shifted = arith.shrui %negative, %c9 : !words
  func.call @show(%shifted) : (!words) -> ()  // CHECK-NEXT: ( 8388607, 8388607, 0, 0 )
  return
}

func.func @main() {
  %bytes = arith.constant dense<[-1, -128, 127, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]> : !bytes
  func.call @compute(%bytes) : (!bytes) -> ()
  return
}

// Every named product of matrices and vectors.
//
// The operands are views of two buffers of arbitrary numbers. After each op, a checksum shows what
// it left in the second, and where.
!bytes = memref<32768xi8>
!words = memref<8192xi32>

// Fills the first %count words with numbers from -50 to 50.
func.func @scramble(%bytes: !bytes, %count: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c50 = arith.constant 50 : i32
  %words = memref.view %bytes[%c0][] : !bytes to !words
  scf.for %i = %c0 to %count step %c1 {
    %square = arith.muli %i, %i : index
    %mixed = affine.apply affine_map<(i, square) -> ((square * 7 + i * 13) mod 1009 mod 101)>(%i, %square)
    %word = arith.index_cast %mixed : index to i32
    %centred = arith.subi %word, %c50 : i32
    memref.store %centred, %words[%i] : !words
  }
  return
}

func.func @report(%bytes: !bytes) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant 512 : index
  %base = arith.constant 31 : i32
  %words = memref.view %bytes[%c0][] : !bytes to !words
  %checksum = scf.for %i = %c0 to %count step %c1 iter_args(%sum = %base) -> i32 {
    %word = memref.load %words[%i] : !words
    %shifted = arith.muli %sum, %base : i32
    %next = arith.addi %shifted, %word : i32
    scf.yield %next : i32
  }
  vector.print %checksum : i32
  call @scramble(%bytes, %count) : (!bytes, index) -> ()
  return
}

func.func @main() {
  %start = arith.constant 0 : index
  %later = arith.constant 400 : index
  %count = arith.constant 8192 : index
  %x_zero = arith.constant 3 : i8
  %y_zero = arith.constant -7 : i8
  %inputs = memref.alloc() : !bytes
  %outputs = memref.alloc() : !bytes
  call @scramble(%inputs, %count) : (!bytes, index) -> ()
  call @scramble(%outputs, %count) : (!bytes, index) -> ()

  %x0 = memref.view %inputs[%start][] : !bytes to memref<3x4xi32>
  %y0 = memref.view %inputs[%later][] : !bytes to memref<4x2xi32>
  %out0 = memref.view %outputs[%start][] : !bytes to memref<3x2xi32>
  linalg.matmul
      ins(%x0, %y0 : memref<3x4xi32>, memref<4x2xi32>)
      outs(%out0 : memref<3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK: 661352478

  %x1 = memref.view %inputs[%start][] : !bytes to memref<5x3x4xi32>
  %y1 = memref.view %inputs[%later][] : !bytes to memref<5x4x2xi32>
  %out1 = memref.view %outputs[%start][] : !bytes to memref<5x3x2xi32>
  linalg.batch_matmul
      ins(%x1, %y1 : memref<5x3x4xi32>, memref<5x4x2xi32>)
      outs(%out1 : memref<5x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -1500945176

  %x2 = memref.view %inputs[%start][] : !bytes to memref<5x3x4xi32>
  %y2 = memref.view %inputs[%later][] : !bytes to memref<5x4x2xi32>
  %out2 = memref.view %outputs[%start][] : !bytes to memref<3x2xi32>
  linalg.batch_reduce_matmul
      ins(%x2, %y2 : memref<5x3x4xi32>, memref<5x4x2xi32>)
      outs(%out2 : memref<3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1990356328

  %x3 = memref.view %inputs[%start][] : !bytes to memref<4xi32>
  %y3 = memref.view %inputs[%later][] : !bytes to memref<4xi32>
  %out3 = memref.view %outputs[%start][] : !bytes to memref<i32>
  linalg.dot
      ins(%x3, %y3 : memref<4xi32>, memref<4xi32>)
      outs(%out3 : memref<i32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -1974006391

  %x4 = memref.view %inputs[%start][] : !bytes to memref<3x4xi32>
  %y4 = memref.view %inputs[%later][] : !bytes to memref<4xi32>
  %out4 = memref.view %outputs[%start][] : !bytes to memref<3xi32>
  linalg.matvec
      ins(%x4, %y4 : memref<3x4xi32>, memref<4xi32>)
      outs(%out4 : memref<3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 703574853

  %x5 = memref.view %inputs[%start][] : !bytes to memref<4xi32>
  %y5 = memref.view %inputs[%later][] : !bytes to memref<4x2xi32>
  %out5 = memref.view %outputs[%start][] : !bytes to memref<2xi32>
  linalg.vecmat
      ins(%x5, %y5 : memref<4xi32>, memref<4x2xi32>)
      outs(%out5 : memref<2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -1438104150

  %x6 = memref.view %inputs[%start][] : !bytes to memref<5x3x4xi32>
  %y6 = memref.view %inputs[%later][] : !bytes to memref<5x4xi32>
  %out6 = memref.view %outputs[%start][] : !bytes to memref<5x3xi32>
  linalg.batch_matvec
      ins(%x6, %y6 : memref<5x3x4xi32>, memref<5x4xi32>)
      outs(%out6 : memref<5x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -145203957

  %x7 = memref.view %inputs[%start][] : !bytes to memref<5x4xi32>
  %y7 = memref.view %inputs[%later][] : !bytes to memref<5x4x2xi32>
  %out7 = memref.view %outputs[%start][] : !bytes to memref<5x2xi32>
  linalg.batch_vecmat
      ins(%x7, %y7 : memref<5x4xi32>, memref<5x4x2xi32>)
      outs(%out7 : memref<5x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 834064767

  %x8 = memref.view %inputs[%start][] : !bytes to memref<3x4x2x2xi32>
  %y8 = memref.view %inputs[%later][] : !bytes to memref<2x4x3x2xi32>
  %out8 = memref.view %outputs[%start][] : !bytes to memref<3x2x2x3xi32>
  linalg.mmt4d
      ins(%x8, %y8 : memref<3x4x2x2xi32>, memref<2x4x3x2xi32>)
      outs(%out8 : memref<3x2x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 379123662

  %x9 = memref.view %inputs[%start][] : !bytes to memref<5x3x4x2x2xi32>
  %y9 = memref.view %inputs[%later][] : !bytes to memref<5x2x4x3x2xi32>
  %out9 = memref.view %outputs[%start][] : !bytes to memref<5x3x2x2x3xi32>
  linalg.batch_mmt4d
      ins(%x9, %y9 : memref<5x3x4x2x2xi32>, memref<5x2x4x3x2xi32>)
      outs(%out9 : memref<5x3x2x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1724631283

  %x10 = memref.view %inputs[%start][] : !bytes to memref<3x4xi32>
  %y10 = memref.view %inputs[%later][] : !bytes to memref<4x2xi32>
  %out10 = memref.view %outputs[%start][] : !bytes to memref<3x2xi32>
  linalg.quantized_matmul
      ins(%x10, %y10, %x_zero, %y_zero : memref<3x4xi32>, memref<4x2xi32>, i8, i8)
      outs(%out10 : memref<3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -1394526344

  %x11 = memref.view %inputs[%start][] : !bytes to memref<5x3x4xi32>
  %y11 = memref.view %inputs[%later][] : !bytes to memref<5x4x2xi32>
  %out11 = memref.view %outputs[%start][] : !bytes to memref<5x3x2xi32>
  linalg.quantized_batch_matmul
      ins(%x11, %y11, %x_zero, %y_zero : memref<5x3x4xi32>, memref<5x4x2xi32>, i8, i8)
      outs(%out11 : memref<5x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1083186948

  memref.dealloc %inputs : !bytes
  memref.dealloc %outputs : !bytes
  return
}

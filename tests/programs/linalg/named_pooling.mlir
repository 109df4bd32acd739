// Every named pooling op, with strides and dilations that differ by dimension.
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
  %inputs = memref.alloc() : !bytes
  %outputs = memref.alloc() : !bytes
  call @scramble(%inputs, %count) : (!bytes, index) -> ()
  call @scramble(%outputs, %count) : (!bytes, index) -> ()

  %x0 = memref.view %inputs[%start][] : !bytes to memref<2x7x3xi32>
  %y0 = memref.view %inputs[%later][] : !bytes to memref<3xi32>
  %out0 = memref.view %outputs[%start][] : !bytes to memref<2x2x3xi32>
  linalg.pooling_nwc_sum
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
      ins(%x0, %y0 : memref<2x7x3xi32>, memref<3xi32>)
      outs(%out0 : memref<2x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK: 459435094

  %x1 = memref.view %inputs[%start][] : !bytes to memref<2x7x3xi32>
  %y1 = memref.view %inputs[%later][] : !bytes to memref<3xi32>
  %out1 = memref.view %outputs[%start][] : !bytes to memref<2x2x3xi32>
  linalg.pooling_nwc_max
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
      ins(%x1, %y1 : memref<2x7x3xi32>, memref<3xi32>)
      outs(%out1 : memref<2x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1077499550

  %x2 = memref.view %inputs[%start][] : !bytes to memref<2x7x3xi32>
  %y2 = memref.view %inputs[%later][] : !bytes to memref<3xi32>
  %out2 = memref.view %outputs[%start][] : !bytes to memref<2x2x3xi32>
  linalg.pooling_nwc_min
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
      ins(%x2, %y2 : memref<2x7x3xi32>, memref<3xi32>)
      outs(%out2 : memref<2x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -835887192

  %x3 = memref.view %inputs[%start][] : !bytes to memref<2x7x3xi32>
  %y3 = memref.view %inputs[%later][] : !bytes to memref<3xi32>
  %out3 = memref.view %outputs[%start][] : !bytes to memref<2x2x3xi32>
  linalg.pooling_nwc_max_unsigned
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
      ins(%x3, %y3 : memref<2x7x3xi32>, memref<3xi32>)
      outs(%out3 : memref<2x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -1241669350

  %x4 = memref.view %inputs[%start][] : !bytes to memref<2x7x3xi32>
  %y4 = memref.view %inputs[%later][] : !bytes to memref<3xi32>
  %out4 = memref.view %outputs[%start][] : !bytes to memref<2x2x3xi32>
  linalg.pooling_nwc_min_unsigned
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
      ins(%x4, %y4 : memref<2x7x3xi32>, memref<3xi32>)
      outs(%out4 : memref<2x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 2033534783

  %x5 = memref.view %inputs[%start][] : !bytes to memref<2x3x7xi32>
  %y5 = memref.view %inputs[%later][] : !bytes to memref<3xi32>
  %out5 = memref.view %outputs[%start][] : !bytes to memref<2x3x2xi32>
  linalg.pooling_ncw_sum
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
      ins(%x5, %y5 : memref<2x3x7xi32>, memref<3xi32>)
      outs(%out5 : memref<2x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -637137807

  %x6 = memref.view %inputs[%start][] : !bytes to memref<2x3x7xi32>
  %y6 = memref.view %inputs[%later][] : !bytes to memref<3xi32>
  %out6 = memref.view %outputs[%start][] : !bytes to memref<2x3x2xi32>
  linalg.pooling_ncw_max
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
      ins(%x6, %y6 : memref<2x3x7xi32>, memref<3xi32>)
      outs(%out6 : memref<2x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -40465116

  %x7 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x3xi32>
  %y7 = memref.view %inputs[%later][] : !bytes to memref<2x3xi32>
  %out7 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x3xi32>
  linalg.pooling_nhwc_sum
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x7, %y7 : memref<2x6x7x3xi32>, memref<2x3xi32>)
      outs(%out7 : memref<2x3x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -584854648

  %x8 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x3xi32>
  %y8 = memref.view %inputs[%later][] : !bytes to memref<2x3xi32>
  %out8 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x3xi32>
  linalg.pooling_nhwc_max
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x8, %y8 : memref<2x6x7x3xi32>, memref<2x3xi32>)
      outs(%out8 : memref<2x3x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 223199071

  %x9 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x3xi32>
  %y9 = memref.view %inputs[%later][] : !bytes to memref<2x3xi32>
  %out9 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x3xi32>
  linalg.pooling_nhwc_min
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x9, %y9 : memref<2x6x7x3xi32>, memref<2x3xi32>)
      outs(%out9 : memref<2x3x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -53697185

  %x10 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x3xi32>
  %y10 = memref.view %inputs[%later][] : !bytes to memref<2x3xi32>
  %out10 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x3xi32>
  linalg.pooling_nhwc_max_unsigned
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x10, %y10 : memref<2x6x7x3xi32>, memref<2x3xi32>)
      outs(%out10 : memref<2x3x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -1641171581

  %x11 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x3xi32>
  %y11 = memref.view %inputs[%later][] : !bytes to memref<2x3xi32>
  %out11 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x3xi32>
  linalg.pooling_nhwc_min_unsigned
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x11, %y11 : memref<2x6x7x3xi32>, memref<2x3xi32>)
      outs(%out11 : memref<2x3x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -892695645

  %x12 = memref.view %inputs[%start][] : !bytes to memref<2x3x6x7xi32>
  %y12 = memref.view %inputs[%later][] : !bytes to memref<2x3xi32>
  %out12 = memref.view %outputs[%start][] : !bytes to memref<2x3x3x2xi32>
  linalg.pooling_nchw_sum
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x12, %y12 : memref<2x3x6x7xi32>, memref<2x3xi32>)
      outs(%out12 : memref<2x3x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -272723571

  %x13 = memref.view %inputs[%start][] : !bytes to memref<2x3x6x7xi32>
  %y13 = memref.view %inputs[%later][] : !bytes to memref<2x3xi32>
  %out13 = memref.view %outputs[%start][] : !bytes to memref<2x3x3x2xi32>
  linalg.pooling_nchw_max
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x13, %y13 : memref<2x3x6x7xi32>, memref<2x3xi32>)
      outs(%out13 : memref<2x3x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -1097500521

  %x14 = memref.view %inputs[%start][] : !bytes to memref<2x5x6x7x3xi32>
  %y14 = memref.view %inputs[%later][] : !bytes to memref<2x2x3xi32>
  %out14 = memref.view %outputs[%start][] : !bytes to memref<2x2x3x2x3xi32>
  linalg.pooling_ndhwc_sum
      {strides = dense<[3, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>}
      ins(%x14, %y14 : memref<2x5x6x7x3xi32>, memref<2x2x3xi32>)
      outs(%out14 : memref<2x2x3x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -2123928117

  %x15 = memref.view %inputs[%start][] : !bytes to memref<2x5x6x7x3xi32>
  %y15 = memref.view %inputs[%later][] : !bytes to memref<2x2x3xi32>
  %out15 = memref.view %outputs[%start][] : !bytes to memref<2x2x3x2x3xi32>
  linalg.pooling_ndhwc_max
      {strides = dense<[3, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>}
      ins(%x15, %y15 : memref<2x5x6x7x3xi32>, memref<2x2x3xi32>)
      outs(%out15 : memref<2x2x3x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 147017852

  %x16 = memref.view %inputs[%start][] : !bytes to memref<2x5x6x7x3xi32>
  %y16 = memref.view %inputs[%later][] : !bytes to memref<2x2x3xi32>
  %out16 = memref.view %outputs[%start][] : !bytes to memref<2x2x3x2x3xi32>
  linalg.pooling_ndhwc_min
      {strides = dense<[3, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>}
      ins(%x16, %y16 : memref<2x5x6x7x3xi32>, memref<2x2x3xi32>)
      outs(%out16 : memref<2x2x3x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -95618135

  memref.dealloc %inputs : !bytes
  memref.dealloc %outputs : !bytes
  return
}

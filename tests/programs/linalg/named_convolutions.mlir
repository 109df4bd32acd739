// Every named convolution, with strides and dilations that differ by dimension.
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

  %x0 = memref.view %inputs[%start][] : !bytes to memref<4xi32>
  %y0 = memref.view %inputs[%later][] : !bytes to memref<3xi32>
  %out0 = memref.view %outputs[%start][] : !bytes to memref<2xi32>
  linalg.conv_1d
      ins(%x0, %y0 : memref<4xi32>, memref<3xi32>)
      outs(%out0 : memref<2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK: 1272576905

  %x1 = memref.view %inputs[%start][] : !bytes to memref<4x4xi32>
  %y1 = memref.view %inputs[%later][] : !bytes to memref<2x3xi32>
  %out1 = memref.view %outputs[%start][] : !bytes to memref<3x2xi32>
  linalg.conv_2d
      ins(%x1, %y1 : memref<4x4xi32>, memref<2x3xi32>)
      outs(%out1 : memref<3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -225418968

  %x2 = memref.view %inputs[%start][] : !bytes to memref<3x4x4xi32>
  %y2 = memref.view %inputs[%later][] : !bytes to memref<2x2x3xi32>
  %out2 = memref.view %outputs[%start][] : !bytes to memref<2x3x2xi32>
  linalg.conv_3d
      ins(%x2, %y2 : memref<3x4x4xi32>, memref<2x2x3xi32>)
      outs(%out2 : memref<2x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1832796811

  %x3 = memref.view %inputs[%start][] : !bytes to memref<2x7x3xi32>
  %y3 = memref.view %inputs[%later][] : !bytes to memref<3x3x4xi32>
  %out3 = memref.view %outputs[%start][] : !bytes to memref<2x2x4xi32>
  linalg.conv_1d_nwc_wcf
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
      ins(%x3, %y3 : memref<2x7x3xi32>, memref<3x3x4xi32>)
      outs(%out3 : memref<2x2x4xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -230998417

  %x4 = memref.view %inputs[%start][] : !bytes to memref<2x3x7xi32>
  %y4 = memref.view %inputs[%later][] : !bytes to memref<4x3x3xi32>
  %out4 = memref.view %outputs[%start][] : !bytes to memref<2x4x2xi32>
  linalg.conv_1d_ncw_fcw
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
      ins(%x4, %y4 : memref<2x3x7xi32>, memref<4x3x3xi32>)
      outs(%out4 : memref<2x4x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -1144448522

  %x5 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x3xi32>
  %y5 = memref.view %inputs[%later][] : !bytes to memref<2x3x3x4xi32>
  %out5 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x4xi32>
  linalg.conv_2d_nhwc_hwcf
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x5, %y5 : memref<2x6x7x3xi32>, memref<2x3x3x4xi32>)
      outs(%out5 : memref<2x3x2x4xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -543491645

  %x6 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x3xi32>
  %y6 = memref.view %inputs[%later][] : !bytes to memref<4x2x3x3xi32>
  %out6 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x4xi32>
  linalg.conv_2d_nhwc_fhwc
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x6, %y6 : memref<2x6x7x3xi32>, memref<4x2x3x3xi32>)
      outs(%out6 : memref<2x3x2x4xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -1243083114

  %x7 = memref.view %inputs[%start][] : !bytes to memref<2x3x6x7xi32>
  %y7 = memref.view %inputs[%later][] : !bytes to memref<4x3x2x3xi32>
  %out7 = memref.view %outputs[%start][] : !bytes to memref<2x4x3x2xi32>
  linalg.conv_2d_nchw_fchw
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x7, %y7 : memref<2x3x6x7xi32>, memref<4x3x2x3xi32>)
      outs(%out7 : memref<2x4x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -204744009

  %x8 = memref.view %inputs[%start][] : !bytes to memref<2x2x3x6x7xi32>
  %y8 = memref.view %inputs[%later][] : !bytes to memref<4x2x3x2x3xi32>
  %out8 = memref.view %outputs[%start][] : !bytes to memref<2x2x4x3x2xi32>
  linalg.conv_2d_ngchw_fgchw
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x8, %y8 : memref<2x2x3x6x7xi32>, memref<4x2x3x2x3xi32>)
      outs(%out8 : memref<2x2x4x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -1123582828

  %x9 = memref.view %inputs[%start][] : !bytes to memref<2x2x3x6x7xi32>
  %y9 = memref.view %inputs[%later][] : !bytes to memref<2x4x3x2x3xi32>
  %out9 = memref.view %outputs[%start][] : !bytes to memref<2x2x4x3x2xi32>
  linalg.conv_2d_ngchw_gfchw
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x9, %y9 : memref<2x2x3x6x7xi32>, memref<2x4x3x2x3xi32>)
      outs(%out9 : memref<2x2x4x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 909957931

  %x10 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x2x3xi32>
  %y10 = memref.view %inputs[%later][] : !bytes to memref<2x4x2x3x3xi32>
  %out10 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x2x4xi32>
  linalg.conv_2d_nhwgc_gfhwc
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x10, %y10 : memref<2x6x7x2x3xi32>, memref<2x4x2x3x3xi32>)
      outs(%out10 : memref<2x3x2x2x4xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1666994057

  %x11 = memref.view %inputs[%start][] : !bytes to memref<2x5x6x7x3xi32>
  %y11 = memref.view %inputs[%later][] : !bytes to memref<2x2x3x3x4xi32>
  %out11 = memref.view %outputs[%start][] : !bytes to memref<2x2x3x2x4xi32>
  linalg.conv_3d_ndhwc_dhwcf
      {strides = dense<[3, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>}
      ins(%x11, %y11 : memref<2x5x6x7x3xi32>, memref<2x2x3x3x4xi32>)
      outs(%out11 : memref<2x2x3x2x4xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1776580572

  %x12 = memref.view %inputs[%start][] : !bytes to memref<2x3x5x6x7xi32>
  %y12 = memref.view %inputs[%later][] : !bytes to memref<4x3x2x2x3xi32>
  %out12 = memref.view %outputs[%start][] : !bytes to memref<2x4x2x3x2xi32>
  linalg.conv_3d_ncdhw_fcdhw
      {strides = dense<[3, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>}
      ins(%x12, %y12 : memref<2x3x5x6x7xi32>, memref<4x3x2x2x3xi32>)
      outs(%out12 : memref<2x4x2x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1939533362

  %x13 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x3xi32>
  %y13 = memref.view %inputs[%later][] : !bytes to memref<2x3x3x4xi32>
  %out13 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x4xi32>
  linalg.conv_2d_nhwc_hwcf_q
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x13, %y13, %x_zero, %y_zero : memref<2x6x7x3xi32>, memref<2x3x3x4xi32>, i8, i8)
      outs(%out13 : memref<2x3x2x4xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1261424903

  %x14 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x3xi32>
  %y14 = memref.view %inputs[%later][] : !bytes to memref<4x2x3x3xi32>
  %out14 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x4xi32>
  linalg.conv_2d_nhwc_fhwc_q
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x14, %y14, %x_zero, %y_zero : memref<2x6x7x3xi32>, memref<4x2x3x3xi32>, i8, i8)
      outs(%out14 : memref<2x3x2x4xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -1569857110

  %x15 = memref.view %inputs[%start][] : !bytes to memref<2x3x6x7xi32>
  %y15 = memref.view %inputs[%later][] : !bytes to memref<4x3x2x3xi32>
  %out15 = memref.view %outputs[%start][] : !bytes to memref<2x4x3x2xi32>
  linalg.conv_2d_nchw_fchw_q
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x15, %y15, %x_zero, %y_zero : memref<2x3x6x7xi32>, memref<4x3x2x3xi32>, i8, i8)
      outs(%out15 : memref<2x4x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 780287379

  %x16 = memref.view %inputs[%start][] : !bytes to memref<2x2x3x6x7xi32>
  %y16 = memref.view %inputs[%later][] : !bytes to memref<2x4x3x2x3xi32>
  %out16 = memref.view %outputs[%start][] : !bytes to memref<2x2x4x3x2xi32>
  linalg.conv_2d_ngchw_gfchw_q
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x16, %y16, %x_zero, %y_zero : memref<2x2x3x6x7xi32>, memref<2x4x3x2x3xi32>, i8, i8)
      outs(%out16 : memref<2x2x4x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -207261889

  %x17 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x2x3xi32>
  %y17 = memref.view %inputs[%later][] : !bytes to memref<2x4x2x3x3xi32>
  %out17 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x2x4xi32>
  linalg.conv_2d_nhwgc_gfhwc_q
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x17, %y17, %x_zero, %y_zero : memref<2x6x7x2x3xi32>, memref<2x4x2x3x3xi32>, i8, i8)
      outs(%out17 : memref<2x3x2x2x4xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1527260493

  %x18 = memref.view %inputs[%start][] : !bytes to memref<2x5x6x7x3xi32>
  %y18 = memref.view %inputs[%later][] : !bytes to memref<2x2x3x3x4xi32>
  %out18 = memref.view %outputs[%start][] : !bytes to memref<2x2x3x2x4xi32>
  linalg.conv_3d_ndhwc_dhwcf_q
      {strides = dense<[3, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>}
      ins(%x18, %y18, %x_zero, %y_zero : memref<2x5x6x7x3xi32>, memref<2x2x3x3x4xi32>, i8, i8)
      outs(%out18 : memref<2x2x3x2x4xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1552856292

  %x19 = memref.view %inputs[%start][] : !bytes to memref<2x7x3xi32>
  %y19 = memref.view %inputs[%later][] : !bytes to memref<3x3xi32>
  %out19 = memref.view %outputs[%start][] : !bytes to memref<2x2x3xi32>
  linalg.depthwise_conv_1d_nwc_wc
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
      ins(%x19, %y19 : memref<2x7x3xi32>, memref<3x3xi32>)
      outs(%out19 : memref<2x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1179958176

  %x20 = memref.view %inputs[%start][] : !bytes to memref<2x3x7xi32>
  %y20 = memref.view %inputs[%later][] : !bytes to memref<3x3xi32>
  %out20 = memref.view %outputs[%start][] : !bytes to memref<2x3x2xi32>
  linalg.depthwise_conv_1d_ncw_cw
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
      ins(%x20, %y20 : memref<2x3x7xi32>, memref<3x3xi32>)
      outs(%out20 : memref<2x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -1246745852

  %x21 = memref.view %inputs[%start][] : !bytes to memref<2x7x3xi32>
  %y21 = memref.view %inputs[%later][] : !bytes to memref<3x3x3xi32>
  %out21 = memref.view %outputs[%start][] : !bytes to memref<2x2x3x3xi32>
  linalg.depthwise_conv_1d_nwc_wcm
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[2]> : tensor<1xi64>}
      ins(%x21, %y21 : memref<2x7x3xi32>, memref<3x3x3xi32>)
      outs(%out21 : memref<2x2x3x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -533790138

  %x22 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x3xi32>
  %y22 = memref.view %inputs[%later][] : !bytes to memref<2x3x3xi32>
  %out22 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x3xi32>
  linalg.depthwise_conv_2d_nhwc_hwc
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x22, %y22 : memref<2x6x7x3xi32>, memref<2x3x3xi32>)
      outs(%out22 : memref<2x3x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -826501835

  %x23 = memref.view %inputs[%start][] : !bytes to memref<2x3x6x7xi32>
  %y23 = memref.view %inputs[%later][] : !bytes to memref<3x2x3xi32>
  %out23 = memref.view %outputs[%start][] : !bytes to memref<2x3x3x2xi32>
  linalg.depthwise_conv_2d_nchw_chw
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x23, %y23 : memref<2x3x6x7xi32>, memref<3x2x3xi32>)
      outs(%out23 : memref<2x3x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1477351584

  %x24 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x3xi32>
  %y24 = memref.view %inputs[%later][] : !bytes to memref<2x3x3x3xi32>
  %out24 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x3x3xi32>
  linalg.depthwise_conv_2d_nhwc_hwcm
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x24, %y24 : memref<2x6x7x3xi32>, memref<2x3x3x3xi32>)
      outs(%out24 : memref<2x3x2x3x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1150734330

  %x25 = memref.view %inputs[%start][] : !bytes to memref<2x5x6x7x3xi32>
  %y25 = memref.view %inputs[%later][] : !bytes to memref<2x2x3x3xi32>
  %out25 = memref.view %outputs[%start][] : !bytes to memref<2x2x3x2x3xi32>
  linalg.depthwise_conv_3d_ndhwc_dhwc
      {strides = dense<[3, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>}
      ins(%x25, %y25 : memref<2x5x6x7x3xi32>, memref<2x2x3x3xi32>)
      outs(%out25 : memref<2x2x3x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1298151513

  %x26 = memref.view %inputs[%start][] : !bytes to memref<2x3x5x6x7xi32>
  %y26 = memref.view %inputs[%later][] : !bytes to memref<3x2x2x3xi32>
  %out26 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x3x2xi32>
  linalg.depthwise_conv_3d_ncdhw_cdhw
      {strides = dense<[3, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>}
      ins(%x26, %y26 : memref<2x3x5x6x7xi32>, memref<3x2x2x3xi32>)
      outs(%out26 : memref<2x3x2x3x2xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1340230792

  %x27 = memref.view %inputs[%start][] : !bytes to memref<2x5x6x7x3xi32>
  %y27 = memref.view %inputs[%later][] : !bytes to memref<2x2x3x3x3xi32>
  %out27 = memref.view %outputs[%start][] : !bytes to memref<2x2x3x2x3x3xi32>
  linalg.depthwise_conv_3d_ndhwc_dhwcm
      {strides = dense<[3, 1, 2]> : tensor<3xi64>, dilations = dense<[1, 3, 2]> : tensor<3xi64>}
      ins(%x27, %y27 : memref<2x5x6x7x3xi32>, memref<2x2x3x3x3xi32>)
      outs(%out27 : memref<2x2x3x2x3x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 2106339174

  %x28 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x3xi32>
  %y28 = memref.view %inputs[%later][] : !bytes to memref<2x3x3xi32>
  %out28 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x3xi32>
  linalg.depthwise_conv_2d_nhwc_hwc_q
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x28, %y28, %x_zero, %y_zero : memref<2x6x7x3xi32>, memref<2x3x3xi32>, i8, i8)
      outs(%out28 : memref<2x3x2x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: 1046771449

  %x29 = memref.view %inputs[%start][] : !bytes to memref<2x6x7x3xi32>
  %y29 = memref.view %inputs[%later][] : !bytes to memref<2x3x3x3xi32>
  %out29 = memref.view %outputs[%start][] : !bytes to memref<2x3x2x3x3xi32>
  linalg.depthwise_conv_2d_nhwc_hwcm_q
      {strides = dense<[1, 2]> : tensor<2xi64>, dilations = dense<[3, 2]> : tensor<2xi64>}
      ins(%x29, %y29, %x_zero, %y_zero : memref<2x6x7x3xi32>, memref<2x3x3x3xi32>, i8, i8)
      outs(%out29 : memref<2x3x2x3x3xi32>)
  call @report(%outputs) : (!bytes) -> () // CHECK-NEXT: -1660101570

  memref.dealloc %inputs : !bytes
  memref.dealloc %outputs : !bytes
  return
}

// Two columns go to the faster memory space as one run, and come back to another place.
memref.global "private" @matrix : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>

func.func private @printMemrefI32(memref<*xi32>)

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %slow = memref.get_global @matrix : memref<3x4xi32>
  %fast = memref.alloca() : memref<6xi32, 1>
  %tag = memref.alloca() : memref<i32>
  memref.dma_start %slow[%c0, %c2], %fast[%c0], %c6, %tag[], %c4, %c2
      : memref<3x4xi32>, memref<6xi32, 1>, memref<i32>
  memref.dma_wait %tag[], %c6 : memref<i32>
  memref.dma_start %fast[%c0], %slow[%c0, %c0], %c6, %tag[], %c4, %c2
      : memref<6xi32, 1>, memref<3x4xi32>, memref<i32>
  memref.dma_wait %tag[], %c6 : memref<i32>

  %shown = memref.cast %slow : memref<3x4xi32> to memref<*xi32>
  call @printMemrefI32(%shown) : (memref<*xi32>) -> ()
  // CHECK: [[2, 3, 2, 3],
  // CHECK-NEXT: [6, 7, 6, 7],
  // CHECK-NEXT: [10, 11, 10, 11]]
  return
}

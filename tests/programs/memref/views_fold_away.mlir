// flags: --emit=lowered -e same
// A reinterpret_cast of a memref's own metadata is that memref: nothing is left of either op.
// CHECK-NOT: core.fit
// CHECK-NOT: core.check
// CHECK-NOT: core.muli
// CHECK-NOT: core.ptr_add
// CHECK-COUNT-1: core.return
!any = memref<?x4xf32, strided<[?, 1], offset: ?>>

func.func @same(%m: !any) -> !any {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
      : !any -> memref<f32>, index, index, index, index, index
  %same = memref.reinterpret_cast %base
      to offset: [%offset], sizes: [%sizes#0, 4], strides: [%strides#0, 1] : memref<f32> to !any
  return %same : !any
}

// -----
// flags: --emit=lowered -e describe
// The fields of a static view are constants, even behind a type that forgets them.
// CHECK-NOT: core.check
// CHECK-NOT: core.muli
// CHECK-NOT: core.addi
// CHECK-COUNT-1: core.constant 35
// CHECK-COUNT-1: core.constant 48
!window = memref<2x5xf32, strided<[48, 2], offset: 35>>
!any = memref<?x?xf32, strided<[?, ?], offset: ?>>

func.func @describe(%m: memref<8x16xf32>) -> (index, index) {
  %window = memref.subview %m[2, 3] [2, 5] [3, 2] : memref<8x16xf32> to !window
  %any = memref.cast %window : !window to !any
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %any
      : !any -> memref<f32>, index, index, index, index, index
  return %offset, %strides#0 : index, index
}

// -----
// flags: --emit=lowered -e scratch
// A small alloca that is only loaded and stored is a local variable, and costs the runtime nothing.
// CHECK-COUNT-1: core.local
// CHECK-NOT: core.service
func.func @scratch(%i: index, %j: index, %x: f32) -> f32 {
  %a = memref.alloca() : memref<4xf32>
  memref.store %x, %a[%i] : memref<4xf32>
  %y = memref.load %a[%j] : memref<4xf32>
  return %y : f32
}

// -----
// flags: --emit=lowered -e bump
// A mutable global that is only loaded and stored needs no handle.
// CHECK-COUNT-1: core.address
// CHECK-NOT: core.handle
memref.global "private" @counter : memref<i32> = dense<0>

func.func @bump(%x: i32) {
  %counter = memref.get_global @counter : memref<i32>
  memref.store %x, %counter[] : memref<i32>
  return
}

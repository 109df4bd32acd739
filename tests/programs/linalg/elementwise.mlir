// Every elementwise op, and the conversions of linalg.copy.
!f = memref<3xf32>
!i = memref<3xi32>
memref.global "private" constant @x : !f = dense<[-2.5, 0.25, 1.5]>
memref.global "private" constant @y : !f = dense<[4.0, 0.25, 9.0]>
memref.global "private" constant @m : !i = dense<[-7, 8, 300]>
memref.global "private" constant @n : !i = dense<[2, -3, 7]>
memref.global "private" constant @mask : memref<3xi1> = dense<[true, false, true]>

func.func @show_floats(%values: !f) {
  %all = affine.vector_load %values[0] : !f, vector<3xf32>
  vector.print %all : vector<3xf32>
  return
}

func.func @show_integers(%values: !i) {
  %all = affine.vector_load %values[0] : !i, vector<3xi32>
  vector.print %all : vector<3xi32>
  return
}

func.func @main() {
  %x = memref.get_global @x : !f
  %y = memref.get_global @y : !f
  %m = memref.get_global @m : !i
  %n = memref.get_global @n : !i
  %mask = memref.get_global @mask : memref<3xi1>
  %f = memref.alloca() : !f
  %i = memref.alloca() : !i
  %half = arith.constant 0.5 : f32

  linalg.fill ins(%half : f32) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK: ( 0.5, 0.5, 0.5 )
  linalg.exp ins(%x : !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( 0.082085, 1.28403, 4.48169 )
  linalg.abs ins(%x : !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( 2.5, 0.25, 1.5 )
  linalg.ceil ins(%x : !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( -2, 1, 2 )
  linalg.floor ins(%x : !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( -3, 0, 1 )
  linalg.negf ins(%x : !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( 2.5, -0.25, -1.5 )
  linalg.reciprocal ins(%x : !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( -0.4, 4, 0.666667 )
  linalg.round ins(%x : !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( -3, 0, 2 )
  linalg.square ins(%x : !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( 6.25, 0.0625, 2.25 )
  linalg.tanh ins(%x : !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( -0.986614, 0.244919, 0.905148 )
  linalg.erf ins(%x : !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( -0.999593, 0.276326, 0.966105 )
  linalg.log ins(%y : !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( 1.38629, -1.38629, 2.19722 )
  linalg.sqrt ins(%y : !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( 2, 0.5, 3 )
  linalg.rsqrt ins(%y : !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( 0.5, 2, 0.333333 )
  linalg.add ins(%x, %y : !f, !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( 1.5, 0.5, 10.5 )
  linalg.sub ins(%x, %y : !f, !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( -6.5, 0, -7.5 )
  linalg.mul ins(%x, %y : !f, !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( -10, 0.0625, 13.5 )
  linalg.div ins(%x, %y : !f, !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( -0.625, 1, 0.166667 )
  linalg.max ins(%x, %y : !f, !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( 4, 0.25, 9 )
  linalg.min ins(%x, %y : !f, !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( -2.5, 0.25, 1.5 )
  linalg.powf ins(%y, %x : !f, !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( 0.03125, 0.707107, 27 )
  linalg.add ins(%x, %half : !f, f32) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( -2, 0.75, 2 )
  linalg.select ins(%mask, %x, %y : memref<3xi1>, !f, !f) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( -2.5, 0.25, 1.5 )

  linalg.add ins(%m, %n : !i, !i) outs(%i : !i)
  call @show_integers(%i) : (!i) -> () // CHECK-NEXT: ( -5, 5, 307 )
  linalg.sub ins(%m, %n : !i, !i) outs(%i : !i)
  call @show_integers(%i) : (!i) -> () // CHECK-NEXT: ( -9, 11, 293 )
  linalg.mul ins(%m, %n : !i, !i) outs(%i : !i)
  call @show_integers(%i) : (!i) -> () // CHECK-NEXT: ( -14, -24, 2100 )
  linalg.div ins(%m, %n : !i, !i) outs(%i : !i)
  call @show_integers(%i) : (!i) -> () // CHECK-NEXT: ( -3, -2, 42 )
  linalg.div_unsigned ins(%m, %n : !i, !i) outs(%i : !i)
  call @show_integers(%i) : (!i) -> () // CHECK-NEXT: ( 2147483644, 0, 42 )
  linalg.max ins(%m, %n : !i, !i) outs(%i : !i)
  call @show_integers(%i) : (!i) -> () // CHECK-NEXT: ( 2, 8, 300 )
  linalg.min ins(%m, %n : !i, !i) outs(%i : !i)
  call @show_integers(%i) : (!i) -> () // CHECK-NEXT: ( -7, -3, 7 )
  linalg.elementwise kind=#linalg.elementwise_kind<min_signed> ins(%m, %n : !i, !i) outs(%i : !i)
  call @show_integers(%i) : (!i) -> () // CHECK-NEXT: ( -7, -3, 7 )

  linalg.copy ins(%x : !f) outs(%i : !i)
  call @show_integers(%i) : (!i) -> () // CHECK-NEXT: ( -2, 0, 1 )
  linalg.copy ins(%m : !i) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( -7, 8, 300 )
  linalg.copy ins(%mask : memref<3xi1>) outs(%i : !i)
  call @show_integers(%i) : (!i) -> () // CHECK-NEXT: ( -1, 0, -1 )
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%mask : memref<3xi1>) outs(%i : !i)
  call @show_integers(%i) : (!i) -> () // CHECK-NEXT: ( 1, 0, 1 )
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%m : !i) outs(%f : !f)
  call @show_floats(%f) : (!f) -> () // CHECK-NEXT: ( 4.29497e+09, 8, 300 )
  return
}

// Sparse, resource, hexadecimal and complex initial values, and a global that libc defines.
memref.global "private" constant @sparse : memref<2x2xi32> = sparse<[[1, 0]], [7]>
memref.global "private" @resource : memref<2xi32> = dense_resource<blob>
memref.global "private" constant @hex : memref<2xi16> = dense<"0x0100FEFF">
memref.global "private" @complex : memref<2xcomplex<f32>> = dense<[(1.0, 2.0), (3.0, -4.0)]>
memref.global @opterr : memref<i32>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sparse = memref.get_global @sparse : memref<2x2xi32>
  %set = memref.load %sparse[%c1, %c0] : memref<2x2xi32>
  %unset = memref.load %sparse[%c0, %c1] : memref<2x2xi32>
  vector.print %set : i32  // CHECK: 7
  vector.print %unset : i32  // CHECK-NEXT: 0

  %resource = memref.get_global @resource : memref<2xi32>
  %from_blob = memref.load %resource[%c1] : memref<2xi32>
  vector.print %from_blob : i32  // CHECK-NEXT: 258

  %hex = memref.get_global @hex : memref<2xi16>
  %from_hex = memref.load %hex[%c1] : memref<2xi16>
  vector.print %from_hex : i16  // CHECK-NEXT: -2

  %complex = memref.get_global @complex : memref<2xcomplex<f32>>
  %z = memref.load %complex[%c1] : memref<2xcomplex<f32>>
  memref.store %z, %complex[%c0] : memref<2xcomplex<f32>>
  %w = memref.load %complex[%c0] : memref<2xcomplex<f32>>
  %imaginary = complex.im %w : complex<f32>
  vector.print %imaginary : f32  // CHECK-NEXT: -4

  %opterr = memref.get_global @opterr : memref<i32>
  %reports_errors = memref.load %opterr[] : memref<i32>
  vector.print %reports_errors : i32  // CHECK-NEXT: 1
  return
}

{-#
  dialect_resources: {builtin: {blob: "0x040000000100000002010000"}}
#-}

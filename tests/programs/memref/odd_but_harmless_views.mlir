// Things that look wrong, and touch no element that is not there.
!any = memref<?xi32, strided<[?], offset: ?>>

memref.global "private" @data : memref<4xi32> = dense<[10, 11, 12, 13]>

func.func @show_slice(%start: index, %size: index, %step: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %data = memref.get_global @data : memref<4xi32>
  %slice = memref.subview %data[%start] [%size] [%step] : memref<4xi32> to !any
  %n = memref.dim %slice, %c0 : !any
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %slice[%i] : !any
    vector.print %x : i32 punctuation <comma>
  }
  vector.print %n : index
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %back = arith.constant -3 : index
  %huge = arith.constant 0x7FFFFFFFFFFFFFFF : index
  call @show_slice(%c3, %c2, %back) : (index, index, index) -> ()  // CHECK: 13, 10, 2
  call @show_slice(%c2, %c3, %c0) : (index, index, index) -> ()  // CHECK-NEXT: 12, 12, 12, 3
  call @show_slice(%c1, %c1, %huge) : (index, index, index) -> ()  // CHECK-NEXT: 11, 1
  call @show_slice(%c4, %c0, %back) : (index, index, index) -> ()  // CHECK-NEXT: 0

  // The stride of a single element leads nowhere, and a prefetch is only a hint.
  %data = memref.get_global @data : memref<4xi32>
  %single = memref.subview %data[%c0] [%c1] [%c3] : memref<4xi32> to !any
  %plain = memref.cast %single : !any to memref<1xi32>
  memref.prefetch %plain[%c4], write, locality<0>, data : memref<1xi32>
  %first = memref.load %plain[%c0] : memref<1xi32>
  vector.print %first : i32  // CHECK-NEXT: 10

  // An empty buffer needs no memory, however large its other sizes.
  %empty = memref.alloc(%huge, %huge, %c0) : memref<?x?x?xi32>
  %rank = memref.rank %empty : memref<?x?x?xi32>
  vector.print %rank : index  // CHECK-NEXT: 3
  memref.dealloc %empty : memref<?x?x?xi32>

  // Unranked memrefs on both sides of an overlapping copy.
  %low = memref.subview %data[%c0] [%c3] [%c1] : memref<4xi32> to !any
  %high = memref.subview %data[%c1] [%c3] [%c1] : memref<4xi32> to !any
  %from = memref.cast %low : !any to memref<*xi32>
  %to = memref.cast %high : !any to memref<*xi32>
  memref.copy %from, %to : memref<*xi32> to memref<*xi32>
  call @show_slice(%c0, %c4, %c1) : (index, index, index) -> ()  // CHECK-NEXT: 10, 10, 11, 12, 4
  return
}

// fault: 14 out of bounds
// flags: --engine=jit
// The guard in front of the nest compares x + 2 with a size, and that sum must not wrap.
func.func private @labs(index) -> index
func.func @k(%a: memref<?xi32>, %n: index, %x: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant 2 : i32
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.subi %i, %c2 : index
    %in = arith.cmpi slt, %j, %x : index
    scf.if %in {
      memref.store %v, %a[%i] : memref<?xi32>
    }
  }
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %z = call @labs(%c0) : (index) -> index
  %c8 = arith.constant 8 : index
  %c9 = arith.constant 9 : index
  %big = arith.constant 9223372036854775807 : index
  %s = arith.xori %z, %c8 : index
  %n = arith.xori %z, %c9 : index
  %x = arith.xori %z, %big : index
  %a = memref.alloc(%s) : memref<?xi32>
  call @k(%a, %n, %x) : (memref<?xi32>, index, index) -> ()
  return
}

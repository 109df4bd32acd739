// A memref made from a pointer is still checked against its shape.
!p = !ptr.ptr<#ptr.generic_space>
func.func @main() {
  %c2 = arith.constant 2 : index
  %a = memref.alloc() : memref<8xi32, #ptr.generic_space>
  %p = ptr.to_ptr %a : memref<8xi32, #ptr.generic_space> -> !p
  %m = ptr.from_ptr %p : !p -> memref<2xi32, #ptr.generic_space>
  // fault: @+1 out of bounds
  %x = memref.load %m[%c2] : memref<2xi32, #ptr.generic_space>
  vector.print %x : i32
  return
}
// -----
// An enabled lane stores through null.
!p = !ptr.ptr<#ptr.generic_space>
func.func @main() {
  %null = ptr.constant #ptr.null : !p
  %zeros = arith.constant dense<0> : vector<2xi64>
  %mask = arith.constant dense<[false, true]> : vector<2xi1>
  %pointers = ptr.ptr_add %null, %zeros : !p, vector<2xi64>
  // fault: @+1 null pointer
  ptr.scatter %zeros, %pointers, %mask : vector<2xi64>, vector<2x!p>
  return
}

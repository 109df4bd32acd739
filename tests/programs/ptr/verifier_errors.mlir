!p = !ptr.ptr<#ptr.generic_space>
func.func @f(%p: !p) {
  // expected-error@+1 {{a load cannot have the ordering 'release'}}
  %x = ptr.load %p atomic release alignment = 4 : !p -> i32
  return
}
// -----
!p = !ptr.ptr<#ptr.generic_space>
func.func @f(%p: !p, %x: i32) {
  // expected-error@+1 {{expected an 'alignment' on an atomic access}}
  ptr.store %x, %p atomic release : i32, !p
  return
}
// -----
!p = !ptr.ptr<#ptr.generic_space>
func.func @f(%p: !p) {
  // expected-error@+1 {{a positive power of two}}
  %x = ptr.load %p alignment = 3 : !p -> i32
  return
}
// -----
func.func @f(%p: !ptr.ptr<#llvm.address_space<1>>) {
  // expected-error@+1 {{expected an LLVM type with a size}}
  %x = ptr.load %p : !ptr.ptr<#llvm.address_space<1>> -> index
  return
}
// -----
!p = !ptr.ptr<#ptr.generic_space>
func.func @f(%m: memref<f32>) {
  // expected-note@+2 {{memref.memory_space_cast}}
  // expected-error@+1 {{expected the same memory space}}
  %p = ptr.to_ptr %m : memref<f32> -> !p
  return
}
// -----
!p = !ptr.ptr<#ptr.generic_space>
func.func @f(%p: vector<2x!p>, %i: vector<3xindex>) {
  // expected-error@+1 {{expected the same shape}}
  %q = ptr.ptr_add %p, %i : vector<2x!p>, vector<3xindex>
  return
}
// -----
// expected-error@+1 {{as a memory space}}
func.func private @f(!ptr.ptr<1>)
// -----
// expected-error@+1 {{has no metadata}}
func.func private @f(!ptr.ptr_metadata<f32>)
// -----
// expected-error@+1 {{expected a whole number of bytes for 'size'}}
module attributes {ptr.layout = #ptr.spec<size = 33, abi = 32, preferred = 64>} {}

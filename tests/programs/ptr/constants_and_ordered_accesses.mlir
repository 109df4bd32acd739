// Constant addresses, atomic and volatile accesses, and the generic spelling of their options.
!p = !ptr.ptr<#ptr.generic_space>

func.func @main() {
  %null = ptr.constant #ptr.null : !p
  %page = ptr.constant #ptr.address<0x1000> : !p
  %last = ptr.constant #ptr.address<0xFFFFFFFFFFFFFFFF> : !p
  %up = ptr.ptr_diff nuw | nsw %page, %null : !p -> i64
  %down = ptr.ptr_diff %last, %null : !p -> i128
  vector.print %up : i64  // CHECK: 4096
  vector.print %down : i128  // CHECK-NEXT: -1

  %cell = memref.alloca() : memref<f64, #ptr.generic_space>
  %p = ptr.to_ptr %cell : memref<f64, #ptr.generic_space> -> !p
  %x = arith.constant 2.5 : f64
  ptr.store %x, %p atomic syncscope("system") release alignment = 8 : f64, !p
  %seen = ptr.load volatile %p atomic acquire nontemporal alignment = 8 : !p -> f64
  vector.print %seen : f64  // CHECK-NEXT: 2.5

  %plain = "ptr.load"(%p) <{alignment = [], invariant = false, invariantGroup = false,
      nontemporal = false, ordering = 0 : i32, volatile_ = false}> : (!p) -> f64
  vector.print %plain : f64  // CHECK-NEXT: 2.5
  return
}

// flags: --emit=lowered -e stay
// Adding 0 to a pointer gives that pointer.
// CHECK-NOT: core.ptr_add
// CHECK-COUNT-1: core.return
!p = !ptr.ptr<#ptr.generic_space>

func.func @stay(%p: !p) -> !p {
  %zero = arith.constant 0 : i32
  %q = ptr.ptr_add %p, %zero : !p, i32
  return %q : !p
}

// -----
// flags: --emit=lowered -e neighbours
// Equal type offsets are one constant.
// CHECK-COUNT-1: core.constant
// CHECK-COUNT-2: core.ptr_add
!p = !ptr.ptr<#ptr.generic_space>

func.func @neighbours(%p: !p, %q: !p) -> (!p, !p) {
  %first = ptr.type_offset f64 : index
  %second = ptr.type_offset f64 : index
  %after_p = ptr.ptr_add %p, %first : !p, index
  %after_q = ptr.ptr_add %q, %second : !p, index
  return %after_p, %after_q : !p, !p
}

// The standard and loop dialects as they were written in 2020.
func @printI64(i64)
func @printNewline()

func @show(%value: i64) {
  call @printI64(%value) : (i64) -> ()
  call @printNewline() : () -> ()
  std.return
}

func @main() {
  %c0 = constant 0 : index
  %c1 = constant 1 : index
  %three = constant 3 : i64
  %buffer = alloc() : memref<6xi64>
  %any = memref_cast %buffer : memref<6xi64> to memref<?xi64>
  %size = dim %any, 0 : memref<?xi64>
  %same = dim %any, %c0 : memref<?xi64>
  loop.for %i = %c0 to %size step %c1 {
    %wide = index_cast %i : index to i64
    %shifted = shift_left %wide, %three : i64
    %third = divi_signed %shifted, %three : i64
    store %third, %any[%i] : memref<?xi64>
  }
  %odd = subview %buffer[1] [3] [2] : memref<6xi64> to memref<3xi64, offset: 1, strides: [2]>
  %value = load %odd[%c1] : memref<3xi64, offset: 1, strides: [2]>
  %show = constant @show : (i64) -> ()
  call_indirect %show(%value) : (i64) -> () // CHECK: 8
  dealloc %buffer : memref<6xi64>

  %less = cmpi "slt", %size, %same : index
  %chosen = select %less, %value, %three : i64
  %masked = "std.and"(%chosen, %three) : (i64, i64) -> i64
  cond_br %less, ^end, ^report(%masked : i64)
^report(%result: i64):
  call @show(%result) : (i64) -> () // CHECK-NEXT: 3
  br ^end
^end:
  return
}

// Division rounds as its name says, and a remainder is never negative.

func.func @show(%value: index) {
  %signed = arith.index_cast %value : index to i64
  vector.print %signed : i64
  return
}

func.func @run(%x: index, %n: index) {
  %0 = affine.apply affine_map<(x)[n] -> (x floordiv n * 100 + x ceildiv n * 10 + x mod n)>(%x)[%n]
  call @show(%0) : (index) -> ()
  // CHECK: -319
  %1 = affine.min affine_map<(x)[n] -> (n, x * 2, 0)>(%x)[%n]
  call @show(%1) : (index) -> ()
  // CHECK-NEXT: -22
  %2 = affine.max affine_map<(x)[n] -> (n, x * -2, 0)>(%x)[%n]
  call @show(%2) : (index) -> ()
  // CHECK-NEXT: 22

  %digits:3 = affine.delinearize_index %x into (2, %n) : index, index, index
  call @show(%digits#0) : (index) -> ()
  call @show(%digits#1) : (index) -> ()
  call @show(%digits#2) : (index) -> ()
  // CHECK-NEXT: -2
  // CHECK-NEXT: 1
  // CHECK-NEXT: 1
  %3 = affine.linearize_index [%digits#0, %digits#1, %digits#2] by (2, %n) : index
  call @show(%3) : (index) -> ()
  // CHECK-NEXT: -11

  // With a bound for the first digit too.
  %pair:2 = affine.delinearize_index %2 into (9, 5) : index, index
  %4 = affine.linearize_index disjoint [%pair#1, %pair#0] by (5, 9) : index
  call @show(%4) : (index) -> ()
  // CHECK-NEXT: 22
  return
}

func.func @main() {
  %x = arith.constant -11 : index
  %n = arith.constant 4 : index
  call @run(%x, %n) : (index, index) -> ()
  return
}

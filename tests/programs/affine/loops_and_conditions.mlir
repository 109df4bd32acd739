// Bounds, steps, conditions and reductions.
#from = affine_map<(i) -> (i - 2, 1)>
#to = affine_map<(i)[n] -> (i + 4, n)>
#even_and_low = affine_set<(i)[n] : (i mod 2 == 0, n - i - 7 >= 0)>

func.func @run(%n: index) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to %n step 4 {
    %sum = affine.for %j = max #from(%i) to min #to(%i)[%n] iter_args(%s = %c0) -> index {
      %next = arith.addi %s, %j : index
      affine.yield %next : index
    }
    vector.print %sum : index
  }
  // CHECK: 6
  // CHECK-NEXT: 27
  // CHECK-NEXT: 30

  affine.for %i = -1 to 5 {
    affine.if #even_and_low(%i)[%n] {
      vector.print %i : index
    }
  }
  // CHECK-NEXT: 0
  // CHECK-NEXT: 2
  %chosen = affine.if #even_and_low(%n)[%n] -> index {
    affine.yield %c0 : index
  } else {
    affine.yield %n : index
  }
  vector.print %chosen : index
  // CHECK-NEXT: 10

  // %i is 2, 5 and 8; %j is 1 and 2.
  %sum, %product, %least = affine.parallel (%i, %j) = (max(2, symbol(%n) - 9), 1)
      to (symbol(%n), min(3, symbol(%n))) step (3, 1)
      reduce ("addi", "muli", "minimumf") -> (i32, i32, f32) {
    %x = arith.index_cast %i : index to i32
    %y = arith.index_cast %j : index to i32
    %real = arith.sitofp %x : i32 to f32
    affine.yield %x, %y, %real : i32, i32, f32
  }
  vector.print %sum : i32
  vector.print %product : i32
  vector.print %least : f32
  // CHECK-NEXT: 30
  // CHECK-NEXT: 8
  // CHECK-NEXT: 2

  %nothing:2 = affine.parallel (%i) = (symbol(%n)) to (0) reduce ("addf", "mulf") -> (f32, f32) {
    affine.yield %least, %least : f32, f32
  }
  vector.print %nothing#0 : f32
  vector.print %nothing#1 : f32
  // CHECK-NEXT: 0
  // CHECK-NEXT: 1
  return
}

func.func @main() {
  %n = arith.constant 10 : index
  call @run(%n) : (index) -> ()
  return
}

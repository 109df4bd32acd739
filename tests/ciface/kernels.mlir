// Functions of every kind of argument and result, for host.c to call through `_mlir_ciface_`.

!window = memref<?x?xf32, strided<[?, ?], offset: ?>>

memref.global "private" constant @primes : memref<5xi32> = dense<[2, 3, 5, 7, 11]>
memref.global "private" @tallies : memref<3xi64> = dense<100>

func.func private @host_twice(i64) -> i64
func.func private @host_visit(memref<?xf32>) -> f32 attributes {llvm.emit_c_interface}
func.func private @printU64(i64)

func.func @add(%a: memref<?xf32>, %b: memref<?xf32>, %c: memref<?xf32>)
    attributes {llvm.emit_c_interface} {
  linalg.add ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<?xf32>)
  return
}

func.func @element(%m: !window, %i: index, %j: index) -> f32 attributes {llvm.emit_c_interface} {
  %x = memref.load %m[%i, %j] : !window
  return %x : f32
}

func.func @copy(%from: !window, %to: !window) attributes {llvm.emit_c_interface} {
  memref.copy %from, %to : !window to !window
  return
}

// More integers and floats than there are registers for.
func.func @weigh(%a: i1, %b: i8, %c: i16, %d: i32, %e: i64, %f: i7, %g: i128, %h: index, %i: i8,
                 %x: f32, %y: f64, %z: complex<f32>, %p: complex<f64>, %q: complex<f64>, %r: f32)
    -> f64 attributes {llvm.emit_c_interface} {
  %c64 = arith.constant 64 : i128
  %high = arith.shrsi %g, %c64 : i128
  %g1 = arith.trunci %high : i128 to i64
  %g0 = arith.trunci %g : i128 to i64
  %a1 = arith.extui %a : i1 to i64
  %b1 = arith.extsi %b : i8 to i64
  %c1 = arith.extui %c : i16 to i64
  %d1 = arith.extsi %d : i32 to i64
  %f1 = arith.extui %f : i7 to i64
  %h1 = arith.index_cast %h : index to i64
  %i1 = arith.extsi %i : i8 to i64
  func.call @show(%a1, %b1, %c1) : (i64, i64, i64) -> ()
  func.call @show(%d1, %e, %f1) : (i64, i64, i64) -> ()
  func.call @show(%g1, %g0, %h1) : (i64, i64, i64) -> ()
  %zi = complex.im %z : complex<f32>
  %pr = complex.re %p : complex<f64>
  %qi = complex.im %q : complex<f64>
  %s0 = arith.addf %x, %zi : f32
  %s1 = arith.addf %s0, %r : f32
  %s2 = arith.extf %s1 : f32 to f64
  %s3 = arith.addf %s2, %y : f64
  %s4 = arith.addf %s3, %pr : f64
  %s5 = arith.addf %s4, %qi : f64
  %scale = arith.sitofp %i1 : i64 to f64
  %s6 = arith.mulf %s5, %scale : f64
  return %s6 : f64
}

func.func private @show(%a: i64, %b: i64, %c: i64) {
  vector.print %a : i64 punctuation <comma>
  vector.print %b : i64 punctuation <comma>
  func.call @printU64(%c) : (i64) -> ()
  vector.print punctuation <newline>
  return
}

func.func @negate_half(%x: f16) -> f16 attributes {llvm.emit_c_interface} {
  %y = arith.negf %x : f16
  return %y : f16
}

func.func @square(%x: i128) -> i128 attributes {llvm.emit_c_interface} {
  %y = arith.muli %x, %x : i128
  return %y : i128
}

func.func @less(%x: i8, %y: i8) -> i1 attributes {llvm.emit_c_interface} {
  %less = arith.cmpi slt, %x, %y : i8
  return %less : i1
}

func.func @conjugate(%z: complex<f32>) -> complex<f32> attributes {llvm.emit_c_interface} {
  %w = complex.conj %z : complex<f32>
  return %w : complex<f32>
}

func.func @iota(%n: index) -> memref<?xi64> attributes {llvm.emit_c_interface} {
  %m = memref.alloc(%n) : memref<?xi64>
  affine.for %i = 0 to %n {
    %x = arith.index_cast %i : index to i64
    affine.store %x, %m[%i] : memref<?xi64>
  }
  return %m : memref<?xi64>
}

// Two of the results are on one buffer.
func.func @several(%n: index) -> (i8, memref<?xi64>, f32, memref<2xi64, strided<[2], offset: 1>>, i16)
    attributes {llvm.emit_c_interface} {
  %m = func.call @iota(%n) : (index) -> memref<?xi64>
  %odd = memref.subview %m[1] [2] [2] : memref<?xi64> to memref<2xi64, strided<[2], offset: 1>>
  %a = arith.constant -3 : i8
  %b = arith.constant 2.5 : f32
  %c = arith.constant 700 : i16
  return %a, %m, %b, %odd, %c : i8, memref<?xi64>, f32, memref<2xi64, strided<[2], offset: 1>>, i16
}

func.func @consume(%m: memref<?xi64>) attributes {llvm.emit_c_interface} {
  memref.dealloc %m : memref<?xi64>
  return
}

func.func @unranked(%m: memref<*xf32>) -> (index, memref<*xf32>) attributes {llvm.emit_c_interface} {
  %rank = memref.rank %m : memref<*xf32>
  return %rank, %m : index, memref<*xf32>
}

func.func @scalar(%m: memref<f64>) -> f64 attributes {llvm.emit_c_interface} {
  %x = memref.load %m[] : memref<f64>
  %y = math.exp2 %x : f64
  return %y : f64
}

func.func @tally(%i: index) -> i64 attributes {llvm.emit_c_interface} {
  %c2 = arith.constant 2 : index
  %primes = memref.get_global @primes : memref<5xi32>
  %tallies = memref.get_global @tallies : memref<3xi64>
  %prime = memref.load %primes[%i] : memref<5xi32>
  %wide = arith.extsi %prime : i32 to i64
  %old = memref.load %tallies[%c2] : memref<3xi64>
  %new = arith.addi %old, %wide : i64
  memref.store %new, %tallies[%c2] : memref<3xi64>
  return %new : i64
}

func.func @fibonacci(%n: i64) -> i64 attributes {llvm.emit_c_interface} {
  %c1 = arith.constant 1 : i64
  %small = arith.cmpi sle, %n, %c1 : i64
  cf.cond_br %small, ^done(%n : i64), ^recurse
^recurse:
  %n1 = arith.subi %n, %c1 : i64
  %n2 = arith.subi %n1, %c1 : i64
  %a = func.call @fibonacci(%n1) : (i64) -> i64
  %b = func.call @fibonacci(%n2) : (i64) -> i64
  %sum = arith.addi %a, %b : i64
  cf.br ^done(%sum : i64)
^done(%result: i64):
  return %result : i64
}

// The host calls back in while this alloca is live.
func.func @reenter(%n: index) -> f32 attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %scratch = memref.alloca(%n) : memref<?xf32>
  %wide = arith.index_cast %n : index to i64
  %twice = func.call @host_twice(%wide) : (i64) -> i64
  %x = arith.sitofp %twice : i64 to f32
  linalg.fill ins(%x : f32) outs(%scratch : memref<?xf32>)
  %inner = func.call @host_visit(%scratch) : (memref<?xf32>) -> f32
  %own = memref.load %scratch[%c0] : memref<?xf32>
  %sum = arith.addf %inner, %own : f32
  return %sum : f32
}

func.func @quotients(%m: memref<?xi64>) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %big = arith.constant 1000000 : i64
  %n = memref.dim %m, %c0 : memref<?xi64>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %x = memref.load %m[%i] : memref<?xi64>
    %y = arith.divsi %big, %x : i64
    memref.store %y, %m[%i] : memref<?xi64>
  }
  return
}

func.func @dangling(%n: index) -> memref<?xi64> attributes {llvm.emit_c_interface} {
  %m = func.call @iota(%n) : (index) -> memref<?xi64>
  memref.dealloc %m : memref<?xi64>
  return %m : memref<?xi64>
}

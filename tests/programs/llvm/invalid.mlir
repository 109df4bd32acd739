// Mistakes in types, instructions and symbols.
// expected-error @+1 {{the llvm dialect has no type 'pointer'}}
llvm.func @f(!llvm.pointer)

// -----

// expected-error @+1 {{expected the type of a value, found '!llvm.void'}}
llvm.func @f(!llvm.array<2 x void>)

// -----

// expected-error @+1 {{argument 0 must be a type that LLVM has, found 'index'}}
llvm.func @f(index)

// -----

// expected-note @+1 {{is declared here}}
llvm.func @f() -> i32 {
  // expected-error @+1 {{returned value}}
  llvm.return
}

// -----

llvm.func @f(%x: i32) {
  // expected-error @+1 {{expected a predicate in quotes}}
  %0 = llvm.icmp "less" %x, %x : i32
  llvm.return
}

// -----

llvm.func @f(%x: i32) {
  // expected-error @+1 {{expected a type wider than 'i32'}}
  %0 = llvm.zext %x : i32 to i16
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{use 'llvm.ptrtoint'}}
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32)>) {
  // expected-error @+1 {{has no member 1}}
  %0 = llvm.extractvalue %s[1] : !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{must be constant}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{one that does not release}}
  %0 = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %x: i32) {
  // expected-error @+1 {{'fadd' works on floats}}
  %0 = llvm.atomicrmw fadd %p, %x monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{is no value of the type 'f32'}}
  %0 = llvm.mlir.constant(1 : i32) : f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{no llvm.func named '@missing'}}
  llvm.call @missing() : () -> ()
  llvm.return
}

// -----

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{needs 'vararg(!llvm.func<i32 (ptr, ...)>)'}}
  %0 = llvm.call @printf(%p) : (!llvm.ptr) -> i32
  llvm.return
}

// -----

// expected-error @+1 {{this string has the type '!llvm.array<3 x i8>'}}
llvm.mlir.global @text("abc") : !llvm.array<4 x i8>

// -----

llvm.mlir.global @g() : i32 {
  %null = llvm.mlir.zero : !llvm.ptr
  // expected-error @+1 {{has effects}}
  %0 = llvm.load %null : !llvm.ptr -> i32
  llvm.return %0 : i32
}

// -----

llvm.func @f(%x: f32) {
  // expected-error @+1 {{did you mean 'llvm.intr.sqrt'}}
  %0 = llvm.intr.sqrtt(%x) : (f32) -> f32
  llvm.return
}

// -----

llvm.func @f(%m: vector<6xf32>) {
  // expected-error @+1 {{is no matrix of 2 rows and 4 columns}}
  %0 = llvm.intr.matrix.transpose %m {rows = 2 : i32, columns = 4 : i32} : vector<6xf32> into vector<6xf32>
  llvm.return
}

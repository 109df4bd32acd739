// A misspelt op is given its nearest.
func.func @f(%x: f32) {
  %y = arith.adf %x, %x : f32 // expected-error {{unknown op 'arith.adf'; did you mean 'arith.addf'?}}
  return
}

// -----

// So is one in the wrong dialect.
func.func @f(%x: f32) {
  %y = arith.sqrt %x : f32 // expected-error {{ or 'math.sqrt'?}}
  return
}

// -----

"nowhere.thing"() : () -> () // expected-error {{there is no dialect 'nowhere'}}

// -----

func.func @f() {
  %t = tensor.empty() : tensor<4xf32> // expected-error {{unsupported op 'tensor.empty': memrun runs on memrefs; bufferize}}
  return
}

// -----

// What is missing is reported on the line that lacks it.
func.func @f(%x: f32) {
  %y = arith.addf %x, %x // expected-error {{expected ':', found 'return'}}

  return
}

// -----

func.func @f(%x: f32) { // expected-note {{defined here}}
  %y = arith.addi %x, %x : i32 // expected-error {{%x is used as 'i32', but is 'f32'}}
  return
}

// -----

func.func @f() {
  %y = arith.addi %x, %x : i32 // expected-error {{operand 0 of 'arith.addi' is used before it is defined}}
  %x = arith.constant 1 : i32 // expected-note {{defined here}}
  return
}

// -----

func.func @f(%c: i1) {
  %y = arith.addi %x, %x : i32 // expected-error {{is defined in a region that it cannot see into}}
  scf.if %c {
    %x = arith.constant 1 : i32 // expected-note {{defined here}}
  }
  return
}

// -----

%x = arith.constant 1 : i32
func.func @f() -> i32 {
  return %x : i32 // expected-error {{%x is not defined here}}
}

// -----

func.func @f(%x: i8) -> i8 {
  %pair:2 = arith.mului_extended %x, %x : i8
  return %pair#2 : i8 // expected-error {{there is no %pair#2: %pair names 2 values}}
}

// -----

func.func @f(%x: i8) {
  %low = arith.mului_extended %x, %x : i8 // expected-error {{has 2 results here, but 1 is named}}
  return
}

// -----

func.func @f() {
  cf.br ^nowhere // expected-error {{this region has no block ^nowhere}}
}

// -----

func.func @f() {
  return // expected-error {{must be the last op of its block}}
  return // expected-note {{followed by this}}
}

// -----

func.func private @f() // expected-note {{first defined here}}
func.func private @f() // expected-error {{@f is defined twice}}

// -----

func.func @f(%x: vector<2xi8>) {
  %y = "arith.extsi"(%x) : (vector<2xi8>) -> vector<3xi16> // expected-error {{differ in shape}}
  return
}

// -----

func.func @f(%c: i1) {
  "cf.cond_br"(%c)[^next, ^next] : (i1) -> () // expected-error {{needs operandSegmentSizes}}
^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{operandSegmentSizes adds up to 2}}
  "cf.cond_br"(%c)[^next, ^next] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1) -> ()
^next:
  return
}

// -----

#a = dense<[[1, 2], [3]]> : tensor<2x2xi8> // expected-error {{the length of this list is 1, but of the first like it 2}}

// -----

#a = dense<[1, 2, 3]> : tensor<2xi8> // expected-error {{have the shape 3, but their type is 'tensor<2xi8>'}}

// -----

#a = dense<"0x0102G3"> : tensor<3xi8> // expected-error {{expected a hexadecimal digit}}

// -----

#a = dense<"0x010203"> : tensor<2xi16> // expected-error {{these 3 bytes are not the size of}}

// -----

#a = sparse<[[4]], [1]> : tensor<4xi8> // expected-error {{the index 4 lies outside}}

// -----

module attributes {name} {} // expected-error {{needs a dialect's prefix}}

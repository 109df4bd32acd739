// Private functions, tasks and C functions each have a convention of their own.
core.func private @mix(%wide: i128, %flags: vector<3xi1>, %long: vector<170xi16>, %small: i5)
    -> (i5, vector<170xi16>, i128, vector<3xi1>) {
  %twice = core.addi %long, %long : vector<170xi16>
  %square = core.muli %wide, %wide : i128
  %sum = core.addi %small, %small : i5
  core.return %sum, %twice, %square, %flags : i5, vector<170xi16>, i128, vector<3xi1>
}

core.func private @halve(%x: f32) -> f32 {
  %half = core.constant 0.5 : f32
  %result = core.mulf %x, %half : f32
  core.return %result : f32
}

core.import @ldiv
core.import @snprintf
core.global constant @format bytes 5 align 1 = dense<[37, 46, 50, 102, 0]> : vector<5xi8>

core.func @main() {
  %0 = core.constant 0 : i64
  %2 = core.constant 2 : i64
  %8 = core.constant 8 : i64
  %69 = core.constant 69 : i64
  %wide = core.constant 0x30000000000 : i128
  %flags = core.constant dense<[false, false, true]> : vector<3xi1>
  %long = core.constant dense<21> : vector<170xi16>
  %small = core.constant 9 : i5
  %r:4 = core.call @mix(%wide, %flags, %long, %small)
      : (i128, vector<3xi1>, vector<170xi16>, i5) -> (i5, vector<170xi16>, i128, vector<3xi1>)
  %sum = core.extsi %r#0 : i5 to i64
  core.call @show(%sum) : (i64) -> ()  // CHECK: -14

  // Task t stores 42 + 9 * 2^16 + (1 if t is 2).
  %cells = core.local 24
  %3 = core.constant 3 : i64
  %64 = core.constant 64 : i128
  core.parallel %3 {
  ^bb0(%task: i64):
    %lane = core.extract %r#1[%69] : vector<170xi16>
    %flag = core.extract %r#3[%task] : vector<3xi1>
    %shifted = core.shrui %r#2, %64 : i128
    %a = core.extui %lane : i16 to i64
    %b = core.extui %flag : i1 to i64
    %c = core.trunci %shifted : i128 to i64
    %ab = core.addi %a, %b : i64
    %abc = core.addi %ab, %c : i64
    core.store %abc, %cells[%task * %8] : i64
  }
  // CHECK-NEXT: 589866
  // CHECK-NEXT: 589866
  // CHECK-NEXT: 589867
  core.for %i = %0 to %3 {
    %cell = core.load %cells[%i * %8] : i64
    core.call @show(%cell) : (i64) -> ()
  }

  %ldiv = core.address @ldiv
  %quotient, %remainder = core.call_foreign %ldiv(%69, %8) : (i64, i64) -> (i64, i64)
  core.call @show(%quotient) : (i64) -> ()  // CHECK-NEXT: 8
  core.call @show(%remainder) : (i64) -> ()  // CHECK-NEXT: 5

  // "%.2f" of 1000 has seven characters.
  %big = core.constant 2000.0 : f32
  %halved = core.call @halve(%big) : (f32) -> f32
  %double = core.extf %halved : f32 to f64
  %snprintf = core.address @snprintf
  %format = core.address @format
  %length = core.call_foreign %snprintf(%cells, %2, %format, %double) {fixed = 3 : i64}
      : (!core.ptr, i64, !core.ptr, f64) -> i32
  %characters = core.extsi %length : i32 to i64
  core.call @show(%characters) : (i64) -> ()  // CHECK-NEXT: 7
  core.return
}

core.import @printI64
core.import @printNewline
core.func private @show(%value: i64) {
  %print = core.address @printI64
  %newline = core.address @printNewline
  core.call_foreign %print(%value) : (i64) -> ()
  core.call_foreign %newline() : () -> ()
  core.return
}

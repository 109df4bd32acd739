// Loops and branches may swap the values that they carry, however those are held.
core.func @main() {
  %0 = core.constant 0 : i64
  %1 = core.constant 1 : i64
  %3 = core.constant 3 : i64
  %short = core.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : vector<8xi64>
  %sevens = core.constant dense<7> : vector<200xi64>
  %nines = core.constant dense<9> : vector<200xi64>
  %r:5 = core.for %i = %0 to %3
      carrying (%a = %1, %b = %3, %v = %short, %x = %sevens, %y = %nines)
      : i64, i64, vector<8xi64>, vector<200xi64>, vector<200xi64> {
    %turned = core.shuffle %v, %v [4, 5, 6, 7, 0, 1, 2, 3] : vector<8xi64> to vector<8xi64>
    core.yield %b, %a, %turned, %y, %x : i64, i64, vector<8xi64>, vector<200xi64>, vector<200xi64>
  }
  %4 = core.constant 4 : i64
  %low = core.extract %r#2[%0] : vector<8xi64>
  %high = core.extract %r#2[%4] : vector<8xi64>
  %first = core.extract %r#3[%3] : vector<200xi64>
  %second = core.extract %r#4[%3] : vector<200xi64>
  core.call @show(%r#0) : (i64) -> ()  // CHECK: 3
  core.call @show(%r#1) : (i64) -> ()  // CHECK-NEXT: 1
  core.call @show(%low) : (i64) -> ()  // CHECK-NEXT: 5
  core.call @show(%high) : (i64) -> ()  // CHECK-NEXT: 1
  core.call @show(%first) : (i64) -> ()  // CHECK-NEXT: 9
  core.call @show(%second) : (i64) -> ()  // CHECK-NEXT: 7
  core.branch ^test(%0, %1, %0 : i64, i64, i64)
^test(%p: i64, %q: i64, %count: i64):
  %more = core.cmpi slt, %count, %3 : i64
  core.branch_if %more, ^again, ^done
^again:
  %next = core.addi %count, %1 : i64
  core.branch ^test(%q, %p, %next : i64, i64, i64)
^done:
  core.call @show(%p) : (i64) -> ()  // CHECK-NEXT: 1
  core.call @show(%q) : (i64) -> ()  // CHECK-NEXT: 0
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

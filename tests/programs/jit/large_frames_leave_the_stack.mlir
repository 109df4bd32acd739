// Twenty frames of several megabytes each would not fit on a thread's stack.
core.func private @descend(%depth: i64) -> i64 {
  %0 = core.constant 0 : i64
  %1 = core.constant 1 : i64
  %8 = core.constant 8 : i64
  %last = core.constant 65535 : i64
  %buffer = core.local 1048576
  %same = core.broadcast %depth : vector<65536xi64>
  %doubled = core.addi %same, %same : vector<65536xi64>
  %marked = core.insert %1, %doubled[%0] : vector<65536xi64>
  %tripled = core.addi %marked, %same : vector<65536xi64>
  core.store %tripled, %buffer[] : vector<65536xi64>
  %is_deep = core.cmpi sgt, %depth, %1 : i64
  %below = core.if %is_deep -> i64 {
    %less = core.subi %depth, %1 : i64
    %sum = core.call @descend(%less) : (i64) -> i64
    core.yield %sum : i64
  } else {
    core.yield %0 : i64
  }
  %first = core.extract %tripled[%0] : vector<65536xi64>
  %final = core.load %buffer[%last * %8] : i64
  %own = core.addi %first, %final : i64
  %total = core.addi %own, %below : i64
  core.return %total : i64
}

core.func @main() {
  %depth = core.constant 20 : i64
  %total = core.call @descend(%depth) : (i64) -> i64
  core.call @show(%total) : (i64) -> ()  // CHECK: 860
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

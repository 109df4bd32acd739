// What is said to an optimiser or a debugger leaves values as they are.
#file = #llvm.di_file<"hints.c" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false, emissionKind = None>
#scope = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "main", subprogramFlags = Definition>
#variable = #llvm.di_local_variable<scope = #scope, name = "x">
#label = #llvm.di_label<scope = #scope, name = "here">
#domain = #llvm.alias_scope_domain<id = "domain">
#alias = #llvm.alias_scope<id = "scope", domain = #domain>
llvm.mlir.global private constant @note("note\00")

func.func @main() {
  %c1_i32 = llvm.mlir.constant(1 : i32) : i32
  %c7_i32 = llvm.mlir.constant(7 : i32) : i32
  %c4_i32 = llvm.mlir.constant(4 : i32) : i32
  %cell = llvm.alloca %c1_i32 x i32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %cell : !llvm.ptr
  llvm.intr.dbg.declare #variable = %cell : !llvm.ptr
  llvm.intr.dbg.value #variable #llvm.di_expression<[DW_OP_deref]> = %c7_i32 : i32
  llvm.intr.dbg.label #label
  llvm.intr.experimental.noalias.scope.decl #alias
  %true = llvm.mlir.constant(true) : i1
  llvm.intr.assume %true ["align"(%cell, %c4_i32 : !llvm.ptr, i32)] : i1
  "llvm.intr.prefetch"(%cell) <{rw = 0 : i32, hint = 3 : i32, cache = 1 : i32}> : (!llvm.ptr) -> ()
  llvm.store %c7_i32, %cell {alias_scopes = [#alias]} : i32, !llvm.ptr

  %note = llvm.mlir.addressof @note : !llvm.ptr
  "llvm.intr.var.annotation"(%cell, %note, %note, %c1_i32, %note)
      : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
  %noted = "llvm.intr.ptr.annotation"(%cell, %note, %note, %c1_i32, %note)
      : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
  %laundered = llvm.intr.launder.invariant.group %noted : !llvm.ptr
  %stripped = llvm.intr.strip.invariant.group %laundered : !llvm.ptr
  %span = llvm.intr.invariant.start 4, %cell : !llvm.ptr
  %0 = llvm.load %stripped : !llvm.ptr -> i32
  vector.print %0 : i32 // CHECK: 7
  llvm.intr.invariant.end %span, 4, %cell : !llvm.ptr
  llvm.intr.lifetime.end %cell : !llvm.ptr

  %1 = llvm.intr.expect %0, %c1_i32 : i32
  vector.print %1 : i32 // CHECK-NEXT: 7
  %2 = llvm.intr.expect.with.probability %0, %c1_i32, 0.9 : i32
  vector.print %2 : i32 // CHECK-NEXT: 7
  %3 = llvm.intr.ssa.copy %0 : i32
  vector.print %3 : i32 // CHECK-NEXT: 7
  %4 = "llvm.intr.annotation"(%0, %note, %note, %c1_i32) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
  vector.print %4 : i32 // CHECK-NEXT: 7
  %5 = "llvm.intr.is.constant"(%c7_i32) : (i32) -> i1
  vector.print %5 : i1 // CHECK-NEXT: 1
  return
}

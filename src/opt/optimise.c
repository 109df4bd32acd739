// Runs the passes over each function that a unit still needs.
#include "core/unit.h"
#include "ir/symbols.h"
#include "opt/analysis/loops.h"

static Op *optimise_function(Context *context, const Op *unit, Op *function,
                             const OptimiseOptions *options) {
  Optimiser o = {context, &context->arena, options, unit, function};
  inline_calls(&o);
  recover_structure(&o);
  count_while_loops(&o);
  localise_allocations(&o);
  solve_inductions(&o);
  convert_to_selects(&o);

  optimise_nests(&o);
  if (options->level >= 2) {
    fuse_multiply_adds(&o);
    spread_over_threads(&o);
  }
  return o.function;
}

static bool is_call(const Op *op) {
  return core_opcode(op) == CORE_CALL;
}

static bool is_shortcut(Context *context, const Op *unit, Op *function) {
  const Op *call = function_is_c_entry(function) ? first_op(function, is_call) : NULL;
  return call && function_is_c_entry(symbol_find(context, unit, core_symbol(call)));
}

Op *optimise_unit(Context *context, Op *unit, const OptimiseOptions *options) {
  if (options->level == 0)
    return unit;
  Arena *arena = &context->arena;
  OpList needed = {0}, entries = {0};
  Map seen = {0};
  FOR_EACH_OP (op, op_body(unit, 0))
    if (core_opcode(op) == CORE_FUNC && function_is_public(op)) {
      PUSH(arena, &needed, op);
      map_put(arena, &seen, op, op);
    }

  Op *optimised = module_create(context);
  for (int i = 0; i < needed.count; i++) {
    Op *original = needed.items[i];
    Op *function = clone_function(context, original, NULL);
    if (!is_shortcut(context, unit, function))
      function = optimise_function(context, unit, function, options);
    if (function_is_c_entry(original))
      function_make_c_entry(context, function);
    symbol_add(context, optimised, function);
    if (function_is_public(function))
      PUSH(arena, &entries, function);
    OpList calls = collect_ops(arena, function, is_call);
    for (int c = 0; c < calls.count; c++) {
      Op *callee = symbol_find(context, unit, core_symbol(calls.items[c]));
      if (!map_get(&seen, callee))
        PUSH(arena, &needed, callee);
      map_put(arena, &seen, callee, callee);
    }
  }
  return unit_extract(context, optimised, entries);
}

#include "opt/loops/contraction.h"

enum { FEWEST_ROWS = 4, FEWEST_ROWS_IN_ALL = 12, FEWEST_COLUMNS = 4, FEWEST_TERMS = 8 };

static bool contains_value(ValueList values, const Value *value) {
  for (int i = 0; i < values.count; i++)
    if (values.items[i] == value)
      return true;
  return false;
}

// Returns false if the value cannot be prepared ahead of the arithmetic.
static bool add_input(Optimiser *o, Contraction *contraction, Value *value) {
  bool by_column = step_of(o, contraction->columns, value);
  if (by_column && step_of(o, contraction->rows, value))
    return false;
  ValueList *inputs = by_column ? &contraction->column_inputs : &contraction->row_inputs;
  if (value_is_inside(value, contraction->accumulation.scope) && !contains_value(*inputs, value))
    PUSH(o->arena, inputs, value);
  return !core_lanes(value->type) && value->type->kind != TYPE_POINTER && value->type->width <= 64;
}

// The arithmetic also runs for the outputs that only pad a tile, so it must be harmless.
static bool split_terms(Optimiser *o, Contraction *contraction) {
  const Op *level = innermost_level(&contraction->accumulation);
  Map in_tile = {0};
  for (int i = 0; i < level->results.count; i++)
    map_put(o->arena, &in_tile, loop_carried(level).items[i], level);
  FOR_EACH_OP (op, op_body(level, 0)) {
    ValueList used = captured_values(o->arena, op);
    bool by_row = false, by_column = false, accumulates = !op->next;
    for (int i = 0; i < used.count; i++) {
      accumulates |= map_get(&in_tile, used.items[i]) != NULL;
      by_row |= step_of(o, contraction->rows, used.items[i]) != 0;
      by_column |= step_of(o, contraction->columns, used.items[i]) != 0;
    }
    if (!accumulates && !(by_row && by_column))
      continue;
    if (op->next && (!is_speculatable(op) || !core_is_lanewise(core_opcode(op)) ||
                     op_result(op, 0)->type->width > 64))
      return false;
    for (int i = 0; i < used.count; i++)
      if (!map_get(&in_tile, used.items[i]) && !add_input(o, contraction, used.items[i]))
        return false;
    if (op->next) {
      map_put(o->arena, &in_tile, op_result(op, 0), op);
      PUSH(o->arena, &contraction->arithmetic, op);
    }
  }
  return contraction->column_inputs.count > 0 && contraction->row_inputs.count > 0;
}

static bool has_regular_columns(Optimiser *o, Contraction *contraction, OpList band) {
  const Op *columns = contraction->columns;
  for (int i = 0; i < band.count - 1; i++) {
    int64_t lower = step_of(o, band.items[i], loop_lower(columns));
    int64_t upper = step_of(o, band.items[i], loop_upper(columns));
    bool is_triangle = band.items[i] == contraction->rows &&
                       ((lower == 1 && upper == 0) || (lower == 0 && upper == 1));
    if ((lower || upper) && !is_triangle)
      return false;
    contraction->lower_moves |= lower != 0;
    contraction->upper_moves |= upper != 0;
  }
  return true;
}

// Returns how many rows share each packed column.
static double sort_other_loops(Optimiser *o, Contraction *contraction, OpList band) {
  double rows = expected_trips(contraction->rows);
  for (int i = 0; i < band.count - 1; i++) {
    bool is_batch = false;
    for (int c = 0; c < contraction->column_inputs.count; c++)
      is_batch |= step_of(o, band.items[i], contraction->column_inputs.items[c]) != 0;
    if (band.items[i] == contraction->rows)
      continue;
    PUSH(o->arena, is_batch ? &contraction->batches : &contraction->row_groups, band.items[i]);
    rows *= is_batch ? 1 : expected_trips(band.items[i]);
  }
  return rows;
}

bool find_contraction(Optimiser *o, const Op *op, Contraction *found) {
  OpList band = band_at(o, op);
  if (band.count < 2)
    return false;
  for (int i = 0; i < band.count; i++)
    if (!is_marked_independent(band.items[i]) ||
        (i < band.count - 1 && !has_bounds_outside(band.items[i], op)))
      return false;
  const Op *columns = band.items[band.count - 1];
  Accumulation accumulation;
  if (expected_trips(columns) < FEWEST_COLUMNS ||
      !find_accumulation(o, op, columns, &accumulation) ||
      expected_terms(&accumulation) < FEWEST_TERMS)
    return false;
  for (int i = band.count - 2; i >= 0; i--) {
    *found = (Contraction){accumulation, band.items[i], columns};
    if (expected_trips(found->rows) >= FEWEST_ROWS && has_regular_columns(o, found, band) &&
        split_terms(o, found) && sort_other_loops(o, found, band) >= FEWEST_ROWS_IN_ALL)
      return true;
  }
  return false;
}

// Calls of functions that the host supplies as callbacks.
//
// The engine is on the other side, so nothing has to be turned into what C expects: the parts go
// as they are, handles included. Only vectors, which a foreign call cannot take, go lane by lane.
#include "lower/lowering.h"

TypeList hosted_types(Context *context, TypeList types) {
  TypeList parts = {0}, scalars = {0};
  for (int i = 0; i < types.count; i++)
    append_part_types(context, types.items[i], &parts);
  for (int i = 0; i < parts.count; i++)
    for (int lane = 0; lane < max_i64(core_lanes(parts.items[i]), 1); lane++)
      PUSH(&context->arena, &scalars, type_scalar(parts.items[i]));
  return scalars;
}

bool is_hosted(Builder *b, const char *name) {
  const LowerOptions *options = b->lowering->options;
  return options->is_hosted && options->is_hosted(options->host, name);
}

ValueList lower_hosted_call(Builder *b, const char *name, ValueList arguments, TypeList results) {
  ValueList passed = {0}, parts = {0};
  for (int i = 0; i < arguments.count; i++) {
    Value *part = arguments.items[i];
    int lanes = core_lanes(part->type);
    for (int lane = 0; lane < max_i64(lanes, 1); lane++)
      PUSH(b->arena, &passed, lanes ? build_lane(b, part, lane) : part);
  }
  TypeList types = part_types_of_all(b, results);
  Value **next = build_foreign_call(b, lower_import(b, name), passed,
                                    hosted_types(b->context, results), NOT_VARIADIC)
                     .items;
  for (int i = 0; i < types.count; i++) {
    int lanes = core_lanes(types.items[i]);
    PUSH(b->arena, &parts, lanes ? build_from_elements(b, (ValueList){next, lanes}) : *next);
    next += max_i64(lanes, 1);
  }
  return parts;
}

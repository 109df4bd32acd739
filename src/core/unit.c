#include "core/unit.h"

#include "core/clone.h"
#include "ir/layout.h"
#include "ir/schema.h"
#include "ir/symbols.h"

#include <string.h>

Op *module_create(Context *context) {

  Op *module = op_create(context, row_named(context, "builtin.module"), (Location){0});
  region_add_block(context, op_add_region(context, module));
  return module;
}

void function_make_private(Context *context, Op *function) {
  op_set_attribute(context, function, "sym_visibility", attribute_string(context, "private"));
}

void function_make_public(Op *function) {
  NamedAttributeList *attributes = &function->attributes;
  for (int i = 0; i < attributes->count; i++)
    if (strcmp(attributes->items[i].name, "sym_visibility") == 0)
      attributes->items[i] = attributes->items[--attributes->count];
}

bool function_suits_c(const Op *function) {
  const Type *type = function_type(function);
  for (int i = 0; i < type->members.count; i++)
    if (core_lanes(type->members.items[i]))
      return false;
  return !type->results.count || (type->results.count == 1 && !core_lanes(type->results.items[0]));
}

bool function_is_c_entry(const Op *function) {
  return op_attribute(function, "c_entry") != NULL;
}

void function_make_c_entry(Context *context, Op *function) {
  op_set_attribute(context, function, "c_entry", attribute_unit(context));
}

Op *module_add_symbol(Context *context, Op *module, Opcode opcode, const char *name,
                      Location location) {
  Op *symbol = op_create(context, &core_rows[opcode], location);
  op_set_attribute(context, symbol, "sym_name", attribute_string(context, name));
  symbol_add(context, module, symbol);
  return symbol;
}

GlobalData global_data(Context *context, const Op *global) {
  const Attribute *data = op_attribute(global, "data");
  if (!data)
    return (GlobalData){0};
  switch (data->kind) {
  case ATTRIBUTE_INTEGER:
  case ATTRIBUTE_FLOAT:
    return (GlobalData){(const char *)&data->bits, (size_t)min_i64(data->type->size, sizeof(Bits))};
  case ATTRIBUTE_STRING:
  case ATTRIBUTE_ELEMENTS:
    return (GlobalData){data->data, data->length};
  case ATTRIBUTE_RESOURCE:
  case ATTRIBUTE_SPARSE:
    return (GlobalData){
        attribute_element_data(context, data),
        (size_t)static_multiply(type_element_count(data->type), data->type->element->size)};
  default:
    return (GlobalData){0};
  }
}

GlobalImage global_image(Context *context, const Op *global) {
  GlobalData data = global_data(context, global);
  return (GlobalImage){data.bytes, data.length, (uint64_t)op_integer(global, "bytes", 0),
                       (uint64_t)op_integer(global, "alignment", 1)};
}

// ---- Units

typedef struct {
  Context *context;
  const Op *program;
  Op *unit;
} Extraction;

static bool copy_callee(Op *op, void *state) {
  const Extraction *extraction = state;
  Context *context = extraction->context;
  if (core_opcode(op) != CORE_CALL || symbol_find(context, extraction->unit, core_symbol(op)))
    return true;
  Op *copy =
      clone_function(context, symbol_find(context, extraction->program, core_symbol(op)), NULL);
  function_make_private(context, copy);
  symbol_add(context, extraction->unit, copy);
  return true;
}

static bool import_symbol(Op *op, void *state) {
  const Extraction *extraction = state;
  if ((core_opcode(op) == CORE_ADDRESS || core_opcode(op) == CORE_HANDLE) &&
      !symbol_find(extraction->context, extraction->unit, core_symbol(op)))
    module_add_symbol(extraction->context, extraction->unit, CORE_IMPORT, core_symbol(op),
                      op->location);
  return true;
}

Op *unit_extract(Context *context, const Op *program, OpList entries) {
  Extraction extraction = {context, program, module_create(context)};
  for (int i = 0; i < entries.count; i++) {
    Op *copy = clone_function(context, entries.items[i], NULL);
    function_make_public(copy);
    symbol_add(context, extraction.unit, copy);
  }
  // Each walk also reaches what it appends.
  FOR_EACH_OP (function, op_body(extraction.unit, 0))
    op_walk(function, copy_callee, &extraction);
  FOR_EACH_OP (function, op_body(extraction.unit, 0))
    op_walk(function, import_symbol, &extraction);
  return extraction.unit;
}

// ---- Links

typedef struct {
  Arena *arena;
  LinkPlan plan;
  Map addresses, handles; // from a symbol's name to the first op that asked for it
} Planner;

static void append_link(Planner *planner, OpList *list, Op *op) {
  map_put_integer(planner->arena, &planner->plan.numbers, op, list->count);
  PUSH(planner->arena, list, op);
}

static bool plan_link(Op *op, void *state) {
  Planner *planner = state;
  if (core_has_site(op))
    append_link(planner, &planner->plan.sites, op);
  if (core_opcode(op) != CORE_ADDRESS && core_opcode(op) != CORE_HANDLE)
    return true;
  Map *firsts = core_opcode(op) == CORE_ADDRESS ? &planner->addresses : &planner->handles;
  const Op *first = map_get(firsts, core_symbol(op));
  if (first) {
    map_put_integer(planner->arena, &planner->plan.numbers, op, link_number(&planner->plan, first));
  } else {
    map_put(planner->arena, firsts, core_symbol(op), op);
    append_link(planner, &planner->plan.words, op);
  }
  return true;
}

LinkPlan unit_plan_links(Context *context, Op *unit) {
  Planner planner = {.arena = &context->arena};
  FOR_EACH_OP (function, op_body(unit, 0))
    op_walk(function, plan_link, &planner);
  return planner.plan;
}

int link_number(const LinkPlan *plan, const Op *op) {
  return (int)map_get_integer(&plan->numbers, op);
}

void site_describe_check(Site *site, const Op *op) {
  if (!is_core(op) || core_opcode(op) != CORE_CHECK)
    return;
  site->kind = (int32_t)op_integer(op, "kind", 0);
  site->message = op_attribute(op, "message")->data;
  site->value_count = op_operands(op, "values").count;
}

Site site_of(Context *context, const Op *op) {
  Site site = diag_site(&context->diag, op->location);
  site_describe_check(&site, op);
  return site;
}

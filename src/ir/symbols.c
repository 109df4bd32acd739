#include "ir/symbols.h"

#include "ir/dialect.h"
#include <string.h>

const char *symbol_name(const Op *op) {
  const Attribute *name = op_attribute(op, "sym_name");
  return name && name->kind == ATTRIBUTE_STRING ? name->data : NULL;
}

static void enter(Context *context, Map *symbols, Op *op) {
  const char *name = symbol_name(op);
  if (name && !map_get(symbols, name))
    map_put(&context->arena, symbols, name, op);
}

static Map *symbols_of(Context *context, const Op *table) {
  Map *symbols = map_get(&context->symbol_tables, table);
  if (symbols)
    return symbols;
  symbols = NEW(&context->arena, Map);
  if (op_body(table, 0))
    FOR_EACH_OP (op, op_body(table, 0))
      enter(context, symbols, op);
  map_put(&context->arena, &context->symbol_tables, table, symbols);
  return symbols;
}

Op *symbol_find(Context *context, const Op *table, const char *name) {
  return map_get(symbols_of(context, table), intern(context, name));
}

Op *symbol_resolve(Context *context, const Op *from, const Attribute *reference) {
  const Op *table = from;
  while (table && !(table->info->traits & SYMBOL_TABLE))
    table = op_parent(table);
  Op *found = table ? symbol_find(context, table, reference->name) : NULL;
  for (int i = 0; found && i < reference->items.count; i++)
    found = found->info->traits & SYMBOL_TABLE
                ? symbol_find(context, found, reference->items.items[i]->name)
                : NULL;
  return found;
}

void symbol_add(Context *context, Op *table, Op *op) {
  enter(context, symbols_of(context, table), op);
  block_insert(op_body(table, 0), NULL, op);
}

const Type *function_type(const Op *function) {
  return op_attribute(function, "function_type")->type;
}

bool function_is_public(const Op *function) {
  const Attribute *visibility = op_attribute(function, "sym_visibility");
  return !visibility || strcmp(visibility->data, "public") == 0;
}

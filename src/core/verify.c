// The rules of core ops that their signatures cannot state.
#include "ir/rules.h"

#include "core/hooks.h"
#include "core/unit.h"
#include "ir/limits.h"
#include "ir/schema.h"
#include "ir/symbols.h"
#include "syntax/function.h"

#include <string.h>

static bool is_core_number(const Type *type) {
  if (type->kind == TYPE_FLOAT)
    return strcmp(type->name, "f32") == 0 || strcmp(type->name, "f64") == 0;
  return type_is_integer(type, type->width) && type->width >= 1 && type->width <= MAX_SCALAR_WIDTH;
}

bool is_core_type(const Type *type) {
  if (type->kind == TYPE_POINTER)
    return strcmp(type->name, "core.ptr") == 0;
  if (type->kind == TYPE_VECTOR)
    return type->rank == 1 && !type->scalable && type->shape[0] >= 1 &&
           type->shape[0] <= MAX_VECTOR_LANES && is_core_number(type->element);
  return is_core_number(type);
}

static bool require(Context *context, const Op *op, bool holds, const char *wanted) {
  return holds || op_error(context, op, "'%s' needs %s", op->info->name, wanted);
}

// ---- Values

static bool verify_constant(Context *context, const Op *op) {
  const Attribute *value = op_attribute(op, "value");
  bool is_plain = value->kind == ATTRIBUTE_INTEGER || value->kind == ATTRIBUTE_FLOAT ||
                  (value->kind == ATTRIBUTE_ELEMENTS && value->data);
  return require(context, op, is_plain, "a number or dense elements") &&
         verify_result_type(context, op, value->type);
}

static bool verify_resize(Context *context, const Op *op) {
  int from = type_scalar(core_operand(op, 0)->type)->width,
      to = type_scalar(result_type(op))->width;
  if (core_opcode(op) == CORE_TRUNCI || core_opcode(op) == CORE_TRUNCF)
    return require(context, op, to < from, "a narrower result");
  return require(context, op, to > from, "a wider result");
}

static bool verify_f16_conversion(Context *context, const Op *op) {
  int from = type_scalar(core_operand(op, 0)->type)->width,
      to = type_scalar(result_type(op))->width;
  bool narrows = core_opcode(op) == CORE_TO_F16;
  return require(context, op, (narrows ? from : to) == 32 && (narrows ? to : from) == 16,
                 "an f32 opposite an i16");
}

static bool verify_lanewise(Context *context, const Op *op) {
  for (int i = 0; i < op->operands.count; i++) {
    int lanes = core_lanes(core_operand(op, i)->type);
    bool chooses_whole = core_opcode(op) == CORE_SELECT && i == 0 && lanes == 0;
    if (lanes != core_lanes(result_type(op)) && !chooses_whole)
      return require(context, op, false, "as many lanes in each operand as in its result");
  }
  return true;
}

// 0 if its lanes do not fill their bytes.
static int64_t bitcast_width(const Type *type) {
  const Type *lane = type_scalar(type);
  return lane->width == 8 * lane->size ? lane->width * max_i64(core_lanes(type), 1) : 0;
}

static bool verify_bitcast(Context *context, const Op *op) {
  const Type *from = core_operand(op, 0)->type, *to = result_type(op);
  if (from->kind == TYPE_POINTER || to->kind == TYPE_POINTER)
    return require(context, op, type_is_integer(from, 64) || type_is_integer(to, 64),
                   "an i64 opposite a pointer");
  return require(context, op, bitcast_width(from) && bitcast_width(from) == bitcast_width(to),
                 "types of one size, with lanes of whole bytes");
}

static bool verify_shuffle(Context *context, const Op *op) {
  IntegerList mask = op_attribute(op, "mask")->integers;
  const Type *source = core_operand(op, 0)->type;
  for (int i = 0; i < mask.count; i++)
    if (mask.items[i] < 0 || mask.items[i] >= 2 * (int64_t)core_lanes(source))
      return require(context, op, false, "a mask within the lanes of its operands");
  return verify_result_type(context, op, core_vector(context, source->element, mask.count));
}

static bool verify_access(Context *context, const Op *op) {
  if (!require(context, op, op_operands(op, "subscripts").count % 2 == 0,
               "a stride for each index"))
    return false;
  if (!op_operands(op, "mask").count)
    return true;
  int lanes = core_lanes(op_operand(op, "mask")->type);
  return require(context, op, lanes && lanes == core_lanes(core_access_type(op)),
                 "a mask with the lanes of its vector") &&
         require(context, op, !core_access(op).handle && core_access(op).mode == ACCESS_PLAIN,
                 "neither a handle nor a mode beside a mask");
}

// ---- Symbols, calls and faults

static bool verify_global(Context *context, const Op *op) {
  const Attribute *data = op_attribute(op, "data");
  return require(context, op, op_integer(op, "bytes", 0) >= 0, "a size that is not negative") &&
         verify_alignment(context, op, "alignment") &&
         require(context, op, !data || global_data(context, op).bytes,
                 "a number, a string or elements as its data");
}

static bool verify_core_function(Context *context, const Op *op) {
  const Type *type = function_type(op);
  if (!require(context, op, type->kind == TYPE_FUNCTION && op_body(op, 0), "a type and a body"))
    return false;
  for (int i = 0; i < type->results.count; i++)
    if (!require(context, op, is_core_type(type->results.items[i]), "results of core types"))
      return false;
  return require(context, op, !function_is_c_entry(op) || function_suits_c(op),
                 "only scalars and at most one result, as a C entry") &&
         verify_function(context, op);
}

static bool matches_letters(ValueList values, const char *letters) {
  for (int i = 0; i < values.count; i++) {
    if (!*letters || (*letters == 'p') != (values.items[i]->type->kind == TYPE_POINTER))
      return false;
    letters += *letters != '*';
  }
  return !*letters || *letters == '*';
}

static bool verify_service(Context *context, const Op *op) {
  ServiceSignature signature = service_signature((Service)op_integer(op, "service", 0));
  return require(context, op,
                 matches_letters(op->operands, signature.arguments) &&
                     matches_letters(op->results, signature.results),
                 "the arguments and results of its service");
}

static bool is_in_c_entry(const Op *op) {
  return op && (function_is_c_entry(op) || is_in_c_entry(op_parent(op)));
}

bool core_verify_symbols(Context *context, const Op *op) {
  const Attribute *name = core_attribute(op);
  const Op *symbol = symbol_resolve(context, op, name);
  if (!symbol || !is_core(symbol))
    return op_error(context, op, "'@%s' is not defined by a core op", name->name);
  if (core_opcode(op) == CORE_HANDLE)
    return require(context, op, core_opcode(symbol) != CORE_FUNC, "a global");
  if (core_opcode(op) != CORE_CALL)
    return true;
  return require(context, op, core_opcode(symbol) == CORE_FUNC, "a function") &&
         require(context, op, !function_is_c_entry(symbol) || is_in_c_entry(op),
                 "a function that is not a C entry") &&
         verify_types(context, op, "argument", op->operands, function_type(symbol)->members) &&
         verify_types(context, op, "result", op->results, function_type(symbol)->results);
}

// ---- Control

static bool verify_same_types(Context *context, const Op *op, const char *what, ValueList values,
                              ValueList expected) {
  return verify_types(context, op, what, values, types_of(context, expected));
}

// A region's one block takes `arguments` and ends in `terminator`, which passes on `yielded`.
static bool verify_block(Context *context, const Op *op, int region, ValueList arguments,
                         Opcode terminator, ValueList yielded) {
  const Block *block = op_body(op, region);
  if (core_opcode(block->last) != terminator)
    return op_error(context, block->last, "expected '%s'", core_rows[terminator].name);
  int skipped = terminator == CORE_CONDITION;
  ValueList passed = SLICE(block->last->operands, skipped, block->last->operands.count - skipped);
  return verify_same_types(context, op, "block argument", block->arguments, arguments) &&
         verify_same_types(context, block->last, "yielded value", passed, yielded);
}

static bool verify_graph(Context *context, const Op *op) {
  BlockList blocks = op->regions.items[0]->blocks;
  if (!require(context, op, blocks.count && !blocks.items[0]->arguments.count,
               "an entry block without arguments"))
    return false;
  for (int i = 0; i < blocks.count; i++) {
    const Op *last = blocks.items[i]->last;
    if (core_opcode(last) == CORE_YIELD &&
        !verify_same_types(context, last, "yielded value", last->operands, op->results))
      return false;
  }
  return true;
}

static bool verify_branch(Context *context, const Op *op) {
  ValueList passed = core_opcode(op) == CORE_BRANCH ? op->operands : NO_VALUES;
  for (int i = 0; i < op->successors.count; i++)
    if (!verify_same_types(context, op, "operand", passed, op->successors.items[i]->arguments))
      return false;
  return true;
}

static bool verify_own_rules(Context *context, const Op *op) {
  int count = op->operands.count;
  switch (core_opcode(op)) {
  case CORE_CONSTANT:
    return verify_constant(context, op);
  case CORE_MATH:
    return require(context, op, count == math_operand_count((MathFunction)core_immediate(op)),
                   "as many arguments as its function takes");
  case CORE_TRUNCI:
  case CORE_EXTSI:
  case CORE_EXTUI:
  case CORE_TRUNCF:
  case CORE_EXTF:
    return verify_resize(context, op);
  case CORE_TO_F16:
  case CORE_FROM_F16:
    return verify_f16_conversion(context, op);
  case CORE_BITCAST:
    return verify_bitcast(context, op);
  case CORE_FROM_ELEMENTS:
    return require(context, op, count == core_lanes(result_type(op)), "a value for each lane");
  case CORE_SHUFFLE:
    return verify_shuffle(context, op);
  case CORE_LOAD:
  case CORE_STORE:
    return verify_access(context, op);
  case CORE_LOCAL:
    return require(context, op, (uint64_t)core_immediate(op) <= MAX_LOCAL_BYTES,
                   "a size of at most 1 MiB");
  case CORE_GLOBAL:
    return verify_global(context, op);
  case CORE_FUNC:
    return verify_core_function(context, op);
  case CORE_RETURN:
    return verify_return(context, op);
  case CORE_CALL_FOREIGN:
    return require(context, op, (uint64_t)op_integer(op, "fixed", 0) < (uint64_t)count,
                   "no more fixed arguments than it has");
  case CORE_SERVICE:
    return verify_service(context, op);
  case CORE_CHECK:
    return require(context, op, count - 1 <= MAX_CHECK_VALUES, "at most four values");
  case CORE_FOR:
    return verify_same_types(context, op, "result", op->results, loop_initial(op)) &&
           verify_block(context, op, 0, SLICE(op->operands, 1, count - 1), CORE_YIELD, op->results);
  case CORE_PARALLEL:
    return verify_block(context, op, 0, op->operands, CORE_YIELD, NO_VALUES);
  case CORE_WHILE:
    return verify_block(context, op, 0, op->operands, CORE_CONDITION, op->results) &&
           verify_block(context, op, 1, op->results, CORE_YIELD, op->operands);
  case CORE_IF:
    return verify_block(context, op, 0, NO_VALUES, CORE_YIELD, op->results) &&
           verify_block(context, op, 1, NO_VALUES, CORE_YIELD, op->results);
  case CORE_REGION:
    return verify_graph(context, op);
  case CORE_BRANCH:
  case CORE_BRANCH_IF:
    return verify_branch(context, op);
  default:
    return true;
  }
}

// Core ops mix with no others, and carry only the attributes in their rows.
static bool verify_purity(Context *context, const Op *op) {
  for (int i = 0; i < op->attributes.count; i++)
    if (!schema_field(op->schema, op->attributes.items[i].name) ||
        schema_field(op->schema, op->attributes.items[i].name)->kind != FIELD_ATTRIBUTE)
      return op_error(context, op, "'%s' has no attribute '%s'", op->info->name,
                      op->attributes.items[i].name);
  if (!op->info->parents && !is_core(op_parent(op)))
    return require(context, op, false, "to be inside a 'core.func'");
  for (int r = 0; r < op->regions.count; r++)
    for (int i = 0; i < op->regions.items[r]->blocks.count; i++) {
      const Block *block = op->regions.items[r]->blocks.items[i];
      for (int a = 0; a < block->arguments.count; a++)
        if (!is_core_type(block->arguments.items[a]->type))
          return require(context, op, false, "block arguments of core types");
      FOR_EACH_OP (inner, block)
        if (!is_core(inner))
          return op_error(context, inner, "'%s' holds only core ops", op->info->name);
    }
  return true;
}

bool core_verify(Context *context, const Op *op) {
  return verify_purity(context, op) &&
         (!core_is_lanewise(core_opcode(op)) || verify_lanewise(context, op)) &&
         verify_own_rules(context, op);
}

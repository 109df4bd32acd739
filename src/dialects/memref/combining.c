// Each kind of read-modify-write is one arithmetic op of the core; see combining.h.
#include "dialects/memref/combining.h"

#include "lower/numbers.h"

#include <assert.h>

static const EnumCase cases[] = {
    {"addf", RMW_ADDF},
    {"addi", RMW_ADDI},
    {"andi", RMW_ANDI},
    {"assign", RMW_ASSIGN},
    {"maximumf", RMW_MAXIMUMF},
    {"maxnumf", RMW_MAXNUMF},
    {"maxs", RMW_MAXS},
    {"maxu", RMW_MAXU},
    {"minimumf", RMW_MINIMUMF},
    {"minnumf", RMW_MINNUMF},
    {"mins", RMW_MINS},
    {"minu", RMW_MINU},
    {"mulf", RMW_MULF},
    {"muli", RMW_MULI},
    {"ori", RMW_ORI},
    {"xori", RMW_XORI},
    {0},
};

const EnumInfo atomic_rmw_kinds = {.width = 64, .cases = cases};

static const struct {
  Opcode opcode;
  TypeKind operands;
} meanings[] = {
    [RMW_ADDF] = {CORE_ADDF, TYPE_FLOAT},         [RMW_ADDI] = {CORE_ADDI, TYPE_INTEGER},
    [RMW_MULF] = {CORE_MULF, TYPE_FLOAT},         [RMW_MULI] = {CORE_MULI, TYPE_INTEGER},
    [RMW_MAXIMUMF] = {CORE_MAXIMUMF, TYPE_FLOAT}, [RMW_MAXS] = {CORE_MAXSI, TYPE_INTEGER},
    [RMW_MAXNUMF] = {CORE_MAXNUMF, TYPE_FLOAT},   [RMW_MAXU] = {CORE_MAXUI, TYPE_INTEGER},
    [RMW_MINIMUMF] = {CORE_MINIMUMF, TYPE_FLOAT}, [RMW_MINS] = {CORE_MINSI, TYPE_INTEGER},
    [RMW_MINNUMF] = {CORE_MINNUMF, TYPE_FLOAT},   [RMW_MINU] = {CORE_MINUI, TYPE_INTEGER},
    [RMW_ANDI] = {CORE_ANDI, TYPE_INTEGER},       [RMW_ORI] = {CORE_ORI, TYPE_INTEGER},
    [RMW_XORI] = {CORE_XORI, TYPE_INTEGER},
};

bool rmw_accepts(RmwKind kind, const Type *type) {
  return kind == RMW_ASSIGN || type->kind == meanings[kind].operands;
}

Opcode rmw_opcode(RmwKind kind) {
  assert(kind != RMW_ASSIGN);
  return meanings[kind].opcode;
}

Value *rmw_combine(Builder *b, RmwKind kind, const Type *type, Value *current, Value *operand) {
  if (kind == RMW_ASSIGN)
    return operand;
  return lower_arithmetic(b, rmw_opcode(kind), type, VALUES(current, operand));
}

// The core as a dialect, so that lowered code can be printed and read back.
#include "core/hooks.h"
#include "syntax/function.h"
#include "syntax/phrases.h"

#include <string.h>

const OpInfo core_rows[CORE_COUNT + 1] = {
#define CORE(NAME, name, ...)                                                                      \
  {"core." #name, __VA_ARGS__, .code = CORE_##NAME, .verify = core_verify},
#include "core/ops.def"
};

static bool is_numbers(const Type *type) {
  return is_core_type(type) && type->kind != TYPE_POINTER;
}

static bool is_integers(const Type *type) {
  return is_core_type(type) && type_scalar(type)->kind == TYPE_INTEGER;
}

static bool is_floats(const Type *type) {
  return is_core_type(type) && type_scalar(type)->kind == TYPE_FLOAT;
}

static bool is_booleans(const Type *type) {
  return is_integers(type) && type_scalar(type)->width == 1;
}

static bool is_lanes(const Type *type) {
  return is_core_type(type) && type->kind == TYPE_VECTOR;
}

static bool is_foreign(const Type *type) {
  return is_core_type(type) && type->kind != TYPE_VECTOR && type->width <= 64;
}

static const TypeConstraint constraints[] = {
    {"core", "a type of the core", is_core_type},
    {"numbers", "a core integer or float, or a vector of them", is_numbers},
    {"integers", "a core integer, or a vector of them", is_integers},
    {"floats", "f32 or f64, or a vector of them", is_floats},
    {"booleans", "i1, or a vector of i1", is_booleans},
    {"lanes", "a core vector", is_lanes},
    {"foreign", "a core scalar of at most 64 bits", is_foreign},
    {"pointer", "!core.ptr", .exact = core_pointer},
    {0},
};

const EnumCase integer_predicate_cases[] = {
    {"eq", EQ},   {"ne", NE},   {"slt", SLT}, {"sle", SLE}, {"sgt", SGT}, {"sge", SGE},
    {"ult", ULT}, {"ule", ULE}, {"ugt", UGT}, {"uge", UGE}, {0},
};

static const EnumCase float_predicates[] = {
    {"false", FLOAT_FALSE},
    {"oeq", FLOAT_OEQ},
    {"ogt", FLOAT_OGT},
    {"oge", FLOAT_OGE},
    {"olt", FLOAT_OLT},
    {"ole", FLOAT_OLE},
    {"one", FLOAT_ONE},
    {"ord", FLOAT_ORD},
    {"ueq", FLOAT_UEQ},
    {"ugt", FLOAT_UGT},
    {"uge", FLOAT_UGE},
    {"ult", FLOAT_ULT},
    {"ule", FLOAT_ULE},
    {"une", FLOAT_UNE},
    {"uno", FLOAT_UNO},
    {"true", FLOAT_TRUE},
    {0},
};

static const EnumCase fast_flags[] = {
    {"reassoc", FAST_REASSOCIATE},
    {"contract", FAST_CONTRACT},
    {"fast", FAST_REASSOCIATE | FAST_CONTRACT},
    {0},
};

static const EnumCase access_modes[] = {
    {"ordered", ACCESS_ORDERED},
    {"streaming", ACCESS_STREAMING},
    {0},
};

static const EnumCase math_functions[] = {
#define MATH(NAME, name, ...) {#name, MATH_##NAME},
#include "runtime/math.def"
    {0},
};

static const EnumCase services[] = {
#define SERVICE(NAME, name, ...) {#name, SERVICE_##NAME},
#include "runtime/services.def"
    {0},
};

static const EnumCase fault_kinds[] = {
#define FAULT(NAME, words) {#NAME, FAULT_##NAME},
#include "runtime/faults.def"
    {0},
};

// clang-format off
#define CHOICE(choices) .enumeration = &(const EnumInfo){.width = 64, .cases = (choices)}
// clang-format on

static const AttributeSort sorts[] = {
    {"integer_predicate", "an integer comparison", CHOICE(integer_predicate_cases)},
    {"float_predicate", "a float comparison", CHOICE(float_predicates)},
    {"fast", "reassoc, contract or fast", CHOICE(fast_flags)},
    {"access_mode", "ordered or streaming", CHOICE(access_modes)},
    {"math_function", "a math function", CHOICE(math_functions)},
    {"service", "a service of the runtime", CHOICE(services)},
    {"fault_kind", "a kind of fault", CHOICE(fault_kinds)},
    {0},
};

static const Type *parse_core_type(Parser *parser, const char *mnemonic) {
  return strcmp(mnemonic, "ptr") == 0 ? core_pointer(parser_context(parser)) : NULL;
}

static void spell_core_type(Text *out, const Type *type) {
  text_format(out, "!%s", type->name);
}

const Dialect core_dialect = {
    .name = "core",
    .tables = (const OpInfo *const[]){core_rows, NULL},
    .constraints = constraints,
    .sorts = sorts,
    .directives =
        (const Directive[]){{"Subscripts", core_parse_subscripts, core_print_subscripts}, {0}},
    .parse_type = parse_core_type,
    .spell_type = spell_core_type,
};

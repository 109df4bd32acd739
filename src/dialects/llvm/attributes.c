// The llvm dialect's attributes. Enumerations have upstream's numbers, which the generic syntax
// shows. Those that mean nothing to a running program, such as debug information, stay opaque text.
#include "dialects/llvm/llvm.h"

#include "ir/spelling.h"

#include <string.h>

// ---- Enumerations

// clang-format off
#define CASES(...) .cases = (const EnumCase[]){__VA_ARGS__, {0}}
// clang-format on

const EnumInfo llvm_linkages = {
    "llvm.linkage",
    CASES({"external", LINKAGE_EXTERNAL}, {"available_externally", LINKAGE_AVAILABLE_EXTERNALLY},
          {"linkonce", LINKAGE_LINKONCE}, {"linkonce_odr", LINKAGE_LINKONCE_ODR},
          {"weak", LINKAGE_WEAK}, {"weak_odr", LINKAGE_WEAK_ODR}, {"appending", LINKAGE_APPENDING},
          {"internal", LINKAGE_INTERNAL}, {"private", LINKAGE_PRIVATE},
          {"extern_weak", LINKAGE_EXTERN_WEAK}, {"common", LINKAGE_COMMON})};

const EnumInfo llvm_conventions = {
    "llvm.cconv",
    CASES({"ccc", 0}, {"fastcc", 8}, {"coldcc", 9}, {"cc_10", 10}, {"cc_11", 11}, {"anyregcc", 13},
          {"preserve_mostcc", 14}, {"preserve_allcc", 15}, {"swiftcc", 16}, {"cxx_fast_tlscc", 17},
          {"tailcc", 18}, {"cfguard_checkcc", 19}, {"swifttailcc", 20}, {"x86_stdcallcc", 64},
          {"x86_fastcallcc", 65}, {"arm_apcscc", 66}, {"arm_aapcscc", 67}, {"arm_aapcs_vfpcc", 68},
          {"msp430_intrcc", 69}, {"x86_thiscallcc", 70}, {"ptx_kernelcc", 71}, {"ptx_devicecc", 72},
          {"spir_funccc", 75}, {"spir_kernelcc", 76}, {"intel_ocl_bicc", 77}, {"x86_64_sysvcc", 78},
          {"win64cc", 79}, {"x86_vectorcallcc", 80}, {"hhvmcc", 81}, {"hhvm_ccc", 82},
          {"x86_intrcc", 83}, {"avr_intrcc", 84}, {"avr_signalcc", 85}, {"avr_builtincc", 86},
          {"amdgpu_vscc", 87}, {"amdgpu_gscc", 88}, {"amdgpu_pscc", 89}, {"amdgpu_cscc", 90},
          {"amdgpu_kernelcc", 91}, {"x86_regcallcc", 92}, {"amdgpu_hscc", 93},
          {"msp430_builtincc", 94}, {"amdgpu_lscc", 95}, {"amdgpu_escc", 96},
          {"aarch64_vectorcallcc", 97}, {"aarch64_sve_vectorcallcc", 98},
          {"wasm_emscripten_invokecc", 99}, {"amdgpu_gfxcc", 100}, {"m68k_intrcc", 101})};

const EnumInfo llvm_tail_calls = {"llvm.tailcallkind",
                                  CASES({"none", 0}, {"tail", 1}, {"musttail", 2}, {"notail", 3})};
const EnumInfo llvm_visibilities = {.width = 64,
                                    CASES({"default", 0}, {"hidden", 1}, {"protected", 2})};
const EnumInfo llvm_unnamed_addresses = {
    .width = 64, CASES({"none", 0}, {"local_unnamed_addr", 1}, {"unnamed_addr", 2})};

static const EnumInfo fastmath_flags = {"llvm.fastmath", .separator = ", ",
                                        CASES({"none", 0}, {"fast", 127}, {"nnan", 1}, {"ninf", 2},
                                              {"nsz", 4}, {"arcp", 8}, {"contract", 16},
                                              {"afn", 32}, {"reassoc", 64})};
static const EnumInfo overflow_flags = {"llvm.overflow", .separator = ", ",
                                        CASES({"none", 0}, {"nsw", 1}, {"nuw", 2})};
static const EnumInfo no_wrap_flags = {
    .width = 32, .separator = "|", CASES({"none", 0}, {"inbounds", 3}, {"nusw", 2}, {"nuw", 4})};

static const EnumInfo orderings = {.width = 64,
                                   CASES({"not_atomic", NOT_ATOMIC}, {"unordered", UNORDERED},
                                         {"monotonic", MONOTONIC}, {"acquire", ACQUIRE},
                                         {"release", RELEASE}, {"acq_rel", ACQUIRE_RELEASE},
                                         {"seq_cst", SEQUENTIALLY_CONSISTENT})};
static const EnumInfo comdat_kinds = {
    .width = 64,
    CASES({"any", 0}, {"exactmatch", 1}, {"largest", 2}, {"nodeduplicate", 3}, {"samesize", 4})};
static const EnumInfo flag_behaviours = {.width = 64,
                                         CASES({"error", 1}, {"warning", 2}, {"require", 3},
                                               {"override", 4}, {"append", 5}, {"append_unique", 6},
                                               {"max", 7}, {"min", 8})};

static const EnumInfo integer_predicates = {.width = 64, .cases = integer_predicate_cases};
static const EnumInfo float_predicates = {
    .width = 64,
    CASES({"_false", FLOAT_FALSE}, {"oeq", FLOAT_OEQ}, {"ogt", FLOAT_OGT}, {"oge", FLOAT_OGE},
          {"olt", FLOAT_OLT}, {"ole", FLOAT_OLE}, {"one", FLOAT_ONE}, {"ord", FLOAT_ORD},
          {"ueq", FLOAT_UEQ}, {"ugt", FLOAT_UGT}, {"uge", FLOAT_UGE}, {"ult", FLOAT_ULT},
          {"ule", FLOAT_ULE}, {"une", FLOAT_UNE}, {"uno", FLOAT_UNO}, {"_true", FLOAT_TRUE})};

// A predicate is written in quotes.
static const Attribute *parse_predicate(Parser *parser, const EnumInfo *predicates) {
  Location location = parser_location(parser);
  const char *keyword = next_starts(parser, NEXT_STRING) ? parse_attribute(parser)->data : "";
  const EnumCase *choice = enum_case_named(predicates, keyword);
  if (choice)
    return attribute_enum(parser_context(parser), predicates, choice->value);
  parser_fail(parser, location, "expected a predicate in quotes, such as \"%s\"",
              predicates->cases[1].keyword);
}

#define PREDICATE_HOOKS(kind)                                                                      \
  static const Attribute *parse_##kind##_predicate(Parser *parser) {                               \
    return parse_predicate(parser, &kind##_predicates);                                            \
  }                                                                                                \
  static void print_##kind##_predicate(Printer *printer, const Attribute *attribute) {             \
    print(printer, "\"%s\"", kind##_predicates.cases[attribute_integer(attribute)].keyword);       \
  }
PREDICATE_HOOKS(integer)
PREDICATE_HOOKS(float)

// The generic syntax has the flags as a plain i32.
static bool holds_overflow_flags(const Attribute *attribute) {
  if (attribute->kind == ATTRIBUTE_INTEGER)
    return type_is_integer(attribute->type, 32) && attribute->bits <= 3;
  return attribute->enumeration == &overflow_flags;
}

void parse_qualifiers(Parser *parser, OpState *state, const Qualifier *qualifiers) {
  Context *context = parser_context(parser);
  for (const Qualifier *next = qualifiers; next->attribute; next++) {
    int64_t value;
    if (next->keyword && accept_token(parser, next->keyword))
      add_attribute(state, next->attribute, attribute_unit(context));
    else if (next->enumeration && accept_enum(parser, next->enumeration, &value))
      add_attribute(state, next->attribute, attribute_enum(context, next->enumeration, value));
  }
}

void print_qualifiers(Printer *printer, const Op *op, const Qualifier *qualifiers) {
  for (const Qualifier *next = qualifiers; next->attribute; next++) {
    if (next->keyword && op_attribute(op, next->attribute)) {
      print(printer, " %s", next->keyword);
    } else if (next->enumeration && op_integer(op, next->attribute, 0)) {
      print(printer, " ");
      print_enum(printer, next->enumeration, op_integer(op, next->attribute, 0));
    }
  }
}

// ---- Attributes that are checked, and then kept as text. `items` has what verifiers need.

const Attribute *llvm_opaque_attribute(Context *context, const char *name, AttributeList items,
                                       const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = arena_vformat(&context->arena, format, arguments);
  va_end(arguments);
  return attribute_intern(context, (Attribute){.kind = ATTRIBUTE_OPAQUE,
                                               .name = intern(context, name),
                                               .items = items,
                                               .data = text,
                                               .length = strlen(text)});
}

static const Attribute *parse_address_space(Parser *parser) {
  expect_token(parser, "<");
  long long space = llvm_parse_address_space(parser);
  expect_token(parser, ">");
  return llvm_opaque_attribute(parser_context(parser), "llvm.address_space", (AttributeList){0},
                               "%lld", space);
}

static void expect_key(Parser *parser, const char *before, const char *key) {
  expect_token(parser, before);
  expect_token(parser, key);
  expect_token(parser, "=");
}

static const Attribute *parse_dereferenceable(Parser *parser) {
  expect_key(parser, "<", "bytes");
  long long bytes = parse_integer(parser);
  const char *rest = "";
  if (next_is(parser, ",")) {
    expect_key(parser, ",", "mayBeNull");
    if (accept_token(parser, "true"))
      rest = ", mayBeNull = true";
    else
      expect_token(parser, "false");
  }
  expect_token(parser, ">");
  return llvm_opaque_attribute(parser_context(parser), "llvm.dereferenceable", (AttributeList){0},
                               "bytes = %lld%s", bytes, rest);
}

static const Attribute *parse_block_tag(Parser *parser) {
  expect_key(parser, "<", "id");
  long long id = parse_integer(parser);
  expect_token(parser, ">");
  return llvm_opaque_attribute(parser_context(parser), "llvm.blocktag", (AttributeList){0},
                               "id = %lld", id);
}

// Its items are the function and the tag.
static const Attribute *parse_block_address(Parser *parser) {
  Context *context = parser_context(parser);
  expect_key(parser, "<", "function");
  const Attribute *function = attribute_symbol(context, parse_symbol_name(parser));
  expect_key(parser, ",", "tag");
  const Attribute *tag = parse_block_tag(parser);
  expect_token(parser, ">");
  AttributeList items = LIST_OF(AttributeList, const Attribute *, function, tag);
  return llvm_opaque_attribute(context, "llvm.blockaddress", items, "function = %s, tag = <%s>",
                               attribute_spelling(context, function), tag->data);
}

// Its items are the key and the value.
static const Attribute *parse_module_flag(Parser *parser) {
  Context *context = parser_context(parser);
  expect_token(parser, "<");
  const char *behaviour = flag_behaviours.cases[parse_enum(parser, &flag_behaviours) - 1].keyword;
  expect_token(parser, ",");
  const Attribute *key = parse_attribute(parser);
  expect_token(parser, ",");
  const Attribute *value = parse_attribute(parser);
  expect_token(parser, ">");
  AttributeList items = LIST_OF(AttributeList, const Attribute *, key, value);
  return llvm_opaque_attribute(context, "llvm.mlir.module_flag", items, "%s, %s, %s", behaviour,
                               attribute_spelling(context, key),
                               attribute_spelling(context, value));
}

const Attribute *llvm_parse_attribute(Parser *parser, const char *mnemonic) {
  static const struct {
    const char *mnemonic;
    const Attribute *(*parse)(Parser *parser);
  } forms[] = {
      {"address_space", parse_address_space},  {"blockaddress", parse_block_address},
      {"blocktag", parse_block_tag},           {"dereferenceable", parse_dereferenceable},
      {"mlir.module_flag", parse_module_flag},
  };
  for (int i = 0; i < COUNT_OF(forms); i++)
    if (!strcmp(forms[i].mnemonic, mnemonic))
      return forms[i].parse(parser);
  return NULL;
}

// ---- Sorts

// In an op's own syntax, these go without their names.
static void print_parameters(Printer *printer, const Attribute *attribute) {
  print(printer, "<%s>", attribute->data);
}

#define OPAQUE_TEST(function, name)                                                                \
  static bool function(const Attribute *attribute) {                                               \
    return attribute_is_opaque(attribute, name);                                                   \
  }
OPAQUE_TEST(holds_dereferenceable, "llvm.dereferenceable")
OPAQUE_TEST(holds_block_tag, "llvm.blocktag")
OPAQUE_TEST(holds_block_address, "llvm.blockaddress")

static bool holds_metadata(const Attribute *attribute) {
  for (int i = 0; i < attribute->items.count; i++)
    if (attribute->items.items[i]->kind != ATTRIBUTE_OPAQUE)
      return false;
  return attribute->kind == ATTRIBUTE_ARRAY;
}

static const Type *the_probability_type(Context *context) {
  return type_float(context, 64);
}

static bool holds_probability(const Attribute *attribute) {
  return attribute->kind == ATTRIBUTE_FLOAT && attribute->type->width == 64;
}

const AttributeSort llvm_sorts[] = {
    {"linkage", "an #llvm.linkage", .enumeration = &llvm_linkages},
    {"cconv", "an #llvm.cconv", .enumeration = &llvm_conventions},
    {"tail_call", "an #llvm.tailcallkind", .enumeration = &llvm_tail_calls, .bracketed = true},
    {"visibility", "a visibility", .enumeration = &llvm_visibilities},
    {"unnamed_addr", "a kind of unnamed address", .enumeration = &llvm_unnamed_addresses},
    {"fastmath", "an #llvm.fastmath", .enumeration = &fastmath_flags, .bracketed = true},
    {"overflow", "overflow flags", holds_overflow_flags, &overflow_flags, .bracketed = true},
    {"no_wrap", "flags of a getelementptr", .enumeration = &no_wrap_flags},
    {"ordering", "an atomic ordering", .enumeration = &orderings},
    {"atomic_operation", "an atomic operation", .enumeration = &llvm_atomic_operations},
    {"comdat_kind", "a kind of comdat", .enumeration = &comdat_kinds},
    {"icmp_predicate", "a predicate on integers", .enumeration = &integer_predicates,
     .parse = parse_integer_predicate, .print = print_integer_predicate},
    {"fcmp_predicate", "a predicate on floats", .enumeration = &float_predicates,
     .parse = parse_float_predicate, .print = print_float_predicate},
    {"dereferenceable", "an #llvm.dereferenceable", holds_dereferenceable,
     .parse = parse_dereferenceable, .print = print_parameters},
    {"block_tag", "an #llvm.blocktag", holds_block_tag, .parse = parse_block_tag,
     .print = print_parameters},
    {"block_address", "an #llvm.blockaddress", holds_block_address, .parse = parse_block_address,
     .print = print_parameters},
    {"probability", "an f64", holds_probability, .implied_type = the_probability_type},
    {"metadata", "an array of the llvm dialect's attributes", holds_metadata},
    {0},
};

// The parts of the ptr dialect, and what they share.
#pragma once

#include "ir/dialect.h"
#include "ir/rules.h"

extern const OpInfo ptr_access_rows[], ptr_address_rows[];

// ---- Types and attributes

const Type *ptr_parse_type(Parser *parser, const char *mnemonic);
void ptr_spell_type(Text *out, const Type *type);
const Attribute *ptr_parse_attribute(Parser *parser, const char *mnemonic);

bool is_ptr(const Type *type); // a !ptr.ptr, and not another dialect's pointer
// NULL unless `memref` is one.
const Type *metadata_type(Context *context, const Type *memref);

uint64_t constant_address(const Attribute *constant); // of #ptr.null or #ptr.address

// ---- Ops

extern const EnumInfo ptr_orderings;

// custom<SumType>(ref(type($base)), ref(type($offset)), type($result)) of ptr.ptr_add.
void parse_sum_type(Parser *parser, DirectiveArgument *arguments);

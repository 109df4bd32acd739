// What the files of the affine dialect share: maps that are applied to values.
#pragma once

#include "lower/lower.h"
#include "syntax/directive.h"

extern const OpInfo affine_control_rows[], affine_memory_rows[], affine_index_rows[];
extern const Directive affine_directives[];

// `(%i)[%n]`: the dimensions and then the symbols of a map or a set.
UseList parse_map_operands(Parser *parser, const AffineMap *map);
void print_map_operands(Printer *printer, const AffineMap *map, ValueList operands);

static inline const AffineMap *op_map(const Op *op, const char *name) {
  return &op_attribute(op, name)->map;
}

static inline int map_input_count(const AffineMap *map) {
  return map->dimension_count + map->symbol_count;
}

// There is one operand for each input of the map.
bool verify_map_arity(Context *context, const Op *op, const AffineMap *map, ValueList operands);

// The greatest (CORE_MAXSI) or the least (CORE_MINSI) of one or more indices.
Value *lower_extreme(Builder *b, Opcode opcode, ValueList values);

// ---- Which values an affine map may be applied to

// In rising order: a symbol may also serve as a dimension.
typedef enum { ROLE_NONE = 1, ROLE_DIMENSION, ROLE_SYMBOL } Role;

Role affine_role(Context *context, const Value *value);
bool verify_role(Context *context, const Op *op, const Value *value, Role wanted);
// The operands are as many as the map's inputs, and each can play its role.
bool verify_map_operands(Context *context, const Op *op, const AffineMap *map, ValueList operands);

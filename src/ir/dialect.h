// How a dialect describes itself. An op is one row:
//
//   OP(arith, addf, "lhs:T, rhs:T, fastmath:#fastmath? -> result:T where T:float_like",
//      "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
//      .traits = PURE | ELEMENTWISE, .code = CORE_ADDF, .lower = lower_elementwise_op)
//
// The first string is the **signature**: `fields [-> results] [where T:constraint, ...]`. Fields
// keep upstream's names and order, on which the generic syntax depends. Each is `name:what`:
//
//   memref, index|i32   an operand or result whose type meets one of these constraints
//   T                   ... has the same type as every other field marked T
//   element(memref)     ... has the type that this derivation makes of a field's or variable's
//   #i64, #fastmath     an attribute of this sort
//   region, cfg         a region of exactly one block; of any number of blocks
//   successor           a block to branch to
//
// A final `?` makes a field optional (for a region: it may be empty), and `*` variadic. Types that
// follow from a variable, a derivation or an exact constraint need not be in the syntax.
// ir/constraints.c has the common constraints, derivations and sorts; a dialect may add its own.
//
// The second string is the **format**, in the language of upstream's `assemblyFormat`: `literal`s,
// $fields, type($field), type(operands), type(results), functional-type(a, b), operands, attr-dict,
// attr-dict-with-keyword, (optional groups^)? with an `: (else)` branch, oilist(a | b), qualified()
// and custom<Directive>(arguments). It drives both parser and printer. Where it is NULL, the
// `parse` and `print` hooks serve; without those, the op has only the generic syntax.
#pragma once

#include "ir/op.h"

typedef struct Builder Builder;
typedef struct DirectiveArgument DirectiveArgument;
typedef struct OpState OpState;
typedef struct Parser Parser;
typedef struct Printer Printer;

typedef enum {
  TERMINATOR = 1 << 0,
  NO_TERMINATOR = 1 << 1,    // its blocks need none
  ISOLATED = 1 << 2,         // its regions use no value from outside
  SYMBOL_TABLE = 1 << 3,     // the names of the symbols directly inside are distinct
  GRAPH_REGIONS = 1 << 4,    // a use may come before its definition
  ALLOCATION_SCOPE = 1 << 5, // allocas inside are released when control leaves the region
  AFFINE_SCOPE = 1 << 6,     // values defined directly inside are affine symbols
  ELEMENTWISE = 1 << 7,      // vector and tensor operands and results all have one shape
  CONSTANT_LIKE = 1 << 8,    // its one result is its attribute `value`
  PURE = 1 << 9,             // it touches no memory and has no other effect
  BORROWS = 1 << 10,         // it only reads or writes its memref operands, and keeps no view
  COMMUTATIVE = 1 << 11,
  ALLOCATES_ON_STACK = 1 << 12, // it may, until the nearest ALLOCATION_SCOPE ends
  NO_PROPERTIES = 1 << 13, // in the generic syntax, upstream refuses its attributes in `<{...}>`
} Trait;

struct OpInfo {
  const char *name, *signature, *format;
  unsigned traits;
  const char *parents;         // the ops that may hold it, as "scf.for|scf.if"; NULL for any
  const char *terminator;      // the op that ends its blocks, added where the syntax omits it
  const char *default_dialect; // whose prefix may be left off in its regions

  // For hooks that serve several rows.
  int code;
  const void *data;

  void (*parse)(Parser *parser, OpState *state); // starts after the op's name
  void (*print)(Printer *printer, const Op *op);
  // Runs once every op meets its signature, and after the hooks of the ops around this one.
  bool (*verify)(Context *context, const Op *op);
  // Runs last, on a program that has otherwise verified: for references to other symbols.
  bool (*verify_symbols)(Context *context, const Op *op);
  // Builds the op's meaning in core ops; see lower/lower.h. Without one, it is `unsupported`.
  void (*lower)(Builder *b, const Op *op);
  // For a view, once it is lowered: writes lines that derive its descriptor, and returns the core
  // value that each `{}` in them stands for. Needed only if the two descriptors do not tell it all.
  ValueList (*explain)(Builder *b, const Op *op, Text *working);
};

// clang-format off
#define OP(dialect, op, ...) {#dialect "." #op, __VA_ARGS__}
// clang-format on

typedef struct {
  const char *name;
  const char *description; // completes "must be ..."
  bool (*accepts)(const Type *type);
  const Type *(*exact)(Context *context); // instead of `accepts`, if only one type will do
  const char *short_form; // "ptr.ptr", if a format may write that type from its `<` on
} TypeConstraint;

typedef struct {
  const char *name;
  const Type *(*derive)(Context *context, const Type *from); // NULL if `from` does not suit
} TypeDerivation;

// A sort of attribute, and how a format's `$field` writes it: by its hooks, else as its
// enumeration's keywords (in angle brackets if `bracketed`), else in the general syntax.
typedef struct {
  const char *name;
  const char *description;
  bool (*accepts)(const Attribute *attribute); // not needed with an enumeration
  const EnumInfo *enumeration;
  bool bracketed;
  const Attribute *(*parse)(Parser *parser);
  void (*print)(Printer *printer, const Attribute *attribute);
  const Type *(*implied_type)(Context *context); // so that no `: type` follows it in a format
  int dense_width; // of a dense array that a format writes as `[1, 2]`
  // Picks out a default that the generic syntax spells out, which is then dropped; may be NULL.
  bool (*means_absent)(const Attribute *attribute);
} AttributeSort;

// What a format's custom<Name>(...) calls; see syntax/directive.h. `print` is NULL if it has no
// text.
typedef struct {
  const char *name;
  void (*parse)(Parser *parser, DirectiveArgument *arguments);
  void (*print)(Printer *printer, const Op *op, const DirectiveArgument *arguments);
} Directive;

// Every array here ends with {0}, and any may be NULL. A name in a row is looked up in the row's
// own dialect, then among the common ones, then in the other dialects.
struct Dialect {
  const char *name;
  const OpInfo *const *tables; // one for each file of rows
  const TypeConstraint *constraints;
  const TypeDerivation *derivations;
  const AttributeSort *sorts;
  const Directive *directives;

  // These parse what follows `!dialect.mnemonic` or `#dialect.mnemonic`. They return NULL, having
  // read nothing, for a mnemonic that they do not know; it is then kept as opaque text. The
  // enumerations of `sorts` need no hook.
  const Type *(*parse_type)(Parser *parser, const char *mnemonic);
  const Attribute *(*parse_attribute)(Parser *parser, const char *mnemonic);
  // Writes a type that `parse_type` made, from its `!` on.
  void (*spell_type)(Text *out, const Type *type);
};

// The code generator's state, and thin wrappers over libgccjit that the rest is written in.
//
// Integers are unsigned wherever their sign does not matter, so that arithmetic wraps. An Expr is a
// tree, computed again at each place where it is used; `emit_bind` computes it once.
#pragma once

#include "core/unit.h"
#include "jit/target.h"

#include <libgccjit.h>

typedef gcc_jit_rvalue Expr;
typedef gcc_jit_lvalue Place;
typedef gcc_jit_type CType;
typedef gcc_jit_block Label;

// AS_F16 is only for the ends of a conversion. Its C type is the unsigned one.
typedef enum { AS_UNSIGNED, AS_SIGNED, AS_FLOAT, AS_F16 } Reading;

// The C type of a scalar, or of one machine vector.
typedef struct {
  Reading reading;
  int lane_bytes;
  int lanes; // 0 for a scalar
} Form;

#define WORD ((Form){AS_UNSIGNED, 8})
#define SIGNED_WORD ((Form){AS_SIGNED, 8})
#define BYTE ((Form){AS_UNSIGNED, 1})
#define STATUS ((Form){AS_SIGNED, 4})

typedef struct Function Function; // see function.h

typedef struct {
  Context *context;
  Arena *arena;
  gcc_jit_context *gcc;
  Target target;
  bool vector_math; // whether libmvec's forms give the runtime's results

  const Op *unit;
  LinkPlan links;
  Map functions;        // from each core.func to its gcc_jit_function
  Table types;          // libgccjit compares types by identity, so each is made once
  Map imports;          // by interned name
  Map sealed_parts;     // see vector.c
  Expr *unknown_extent; // see memory.c
  bool has_check_stub;  // see x86.c
  Map c_entries;        // as `functions`
  Place *binding;       // see entry.c
  int name_count;

  Function *function; // that is being generated
  Label *label;       // where statements go
} Generator;

// ---- Types

static inline Form form_read_as(Form form, Reading reading) {
  return (Form){reading, form.lane_bytes, form.lanes};
}

static inline Form form_lane(Form form) {
  return (Form){form.reading, form.lane_bytes};
}

static inline int form_bytes(Form form) {
  return form.lane_bytes * (form.lanes ? form.lanes : 1);
}

CType *ctype(Generator *g, Form form);
CType *ctype_pointer(Generator *g); // to bytes
CType *ctype_void(Generator *g);
CType *ctype_array(Generator *g, CType *element, int64_t count);
CType *ctype_of(Expr *value);
gcc_jit_struct *ctype_struct(Generator *g, int count, CType **members);

// ---- Expressions

Expr *emit_constant(Generator *g, Form form, Bits bits); // in every lane
Expr *emit_word(Generator *g, int64_t value);
Expr *emit_vector(Generator *g, Form form, Expr **lanes);
Expr *emit_cast(Generator *g, Expr *value, Form form);
Expr *emit_bitcast(Generator *g, Expr *value, CType *type);
Expr *emit_reinterpret(Generator *g, Expr *value, Form form);
// The `index`th piece of a vector, which may be a lane or a half.
Expr *emit_piece(Generator *g, Expr *vector, Form whole, Form piece, int index);

Expr *emit_unary(Generator *g, enum gcc_jit_unary_op op, Expr *a);
Expr *emit_binary(Generator *g, enum gcc_jit_binary_op op, Expr *a, Expr *b);
Expr *emit_add(Generator *g, Expr *a, Expr *b);
Expr *emit_subtract(Generator *g, Expr *a, Expr *b);
Expr *emit_multiply(Generator *g, Expr *a, Expr *b);
Expr *emit_and(Generator *g, Expr *a, Expr *b);
Expr *emit_or(Generator *g, Expr *a, Expr *b);
Expr *emit_xor(Generator *g, Expr *a, Expr *b);
Expr *emit_not(Generator *g, Expr *a);
Expr *emit_negate(Generator *g, Expr *a);
Expr *emit_shift_left(Generator *g, Expr *a, Form form, int amount);
Expr *emit_shift_right(Generator *g, Expr *a, Form form, int amount); // by the form's reading

// A truth is an Expr of C's bool.
Expr *emit_compare(Generator *g, enum gcc_jit_comparison comparison, Expr *a, Expr *b);
Expr *emit_is_nonzero(Generator *g, Expr *a);
Expr *emit_logical_not(Generator *g, Expr *truth);

// ---- Functions

gcc_jit_function *emit_function(Generator *g, enum gcc_jit_function_kind kind, CType *result,
                                const char *name, int count, CType **parameters);
Expr *emit_parameter(gcc_jit_function *function, int index);

// Each argument is cast to its parameter's type.
Expr *emit_builtin(Generator *g, const char *name, int count, Expr **arguments);
// Calls a function of a library, whose parameters have the types of the arguments.
Expr *emit_library_call(Generator *g, const char *name, CType *result, int count, Expr **arguments);
// The same through a pointer. `fixed` is the number of named parameters, or -1 if all are.
Expr *emit_indirect_call(Generator *g, Expr *address, CType *result, int count, Expr **arguments,
                         int fixed);

// ---- Memory. Addresses point to bytes, and need no alignment.

Expr *emit_null(Generator *g);
Expr *emit_offset(Generator *g, Expr *address, Expr *bytes);
Expr *emit_offset_by(Generator *g, Expr *address, int64_t bytes);
Expr *emit_element(Generator *g, Expr *address, Expr *index, int64_t element_bytes);
Expr *emit_address_of(Generator *g, Place *place);
Place *emit_place_at(Generator *g, Expr *address, CType *type);
Expr *emit_load(Generator *g, Expr *address, CType *type);
void emit_store(Generator *g, Expr *address, Expr *value);
void emit_copy(Generator *g, Expr *target, Expr *source, int64_t bytes);
// The address of read-only data.
Expr *emit_table(Generator *g, const void *data, size_t bytes);

// ---- Statements

static inline Expr *read_place(Place *place) {
  return gcc_jit_lvalue_as_rvalue(place);
}

Place *emit_local(Generator *g, CType *type);
void emit_assign(Generator *g, Place *place, Expr *value);
Expr *emit_bind(Generator *g, Expr *value);
void emit_evaluate(Generator *g, Expr *value);

Label *emit_label(Generator *g);
// These end the current block. The caller then sets `g->label`.
void emit_jump(Generator *g, Label *target);
void emit_branch(Generator *g, Expr *truth, Label *then, Label *otherwise);
// Goes to `rare` if the truth holds, as it hardly ever does; else on, in a new block.
void emit_rare_branch(Generator *g, Expr *truth, Label *rare);
// `truth ? a : b`, as a branch that GCC may or may not remove.
Expr *emit_ternary(Generator *g, Expr *truth, Expr *a, Expr *b);

// A loop over the words from `lower` up to `upper`, read as signed.
typedef struct {
  Expr *index, *upper;
  Place *counter;
  Label *body, *after;
} CountedLoop;

CountedLoop emit_loop(Generator *g, Expr *lower, Expr *upper);
CountedLoop emit_repeat(Generator *g, int64_t count);
void emit_loop_end(Generator *g, CountedLoop loop);

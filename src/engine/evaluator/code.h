// A function as the evaluator runs it: a flat array of instructions over a frame of words.
//
// Every value has its own slots in the frame. Structured control and blocks alike become jumps, and
// passing values to a block becomes moves. Wherever native code could take over, at the start of a
// function or a loop and at each edge back to a loop's head, there is a gate.
#pragma once

#include "core/arithmetic.h"
#include "engine/foreign.h"
#include "engine/module.h"

typedef struct Fragment Fragment;

enum {
  ZERO_SLOT,      // always holds 0, for an operand that is absent
  SPARE_SLOT,     // may be written by anything
  FIRST_ARGUMENT, // the arguments lie end to end from here on
};

typedef enum {
  DO_CONSTANT,   // result = bits
  DO_DATA,       // result = `count` words of data
  DO_MOVE,       // result = `count` words from a
  DO_ARITHMETIC, // result = arithmetic(a, b, c), on narrow scalars
  DO_LANES,      // any other pure op; see `evaluate_lanes`
  DO_LOAD,       // result = memory at a + `count` subscripts, with handle b
  DO_STORE,      // the same, of the value c
  DO_COMPARE_EXCHANGE,
  DO_LOCAL,  // result = the first aligned address from slot a on
  DO_ALLOWS, // result = whether handle a allows reading or, if `count`, writing
  DO_FIT,
  DO_CHECK,
  DO_CALL,
  DO_FOREIGN,
  DO_SERVICE,
  DO_JUMP,
  DO_JUMP_UNLESS,      // a
  DO_JUMP_UNLESS_LESS, // a < b
  DO_ENTER,            // the gate at the start of a fragment
  DO_REPEAT,           // adds 1 to a, passes the fragment's gate, and jumps
  DO_RETURN,
  DO_UNREACHABLE,
} Action;

typedef struct {
  Action action;
  int result, a, b, c; // slots; an op's results lie end to end
  int count;
  int target;          // of a jump
  const int *operands; // the slots of all of them, or of an access's subscripts
  const Op *op;
  const Site *site;
  Fragment *fragment; // a gate's own; for a call, the innermost that it is in
  union {
    Word bits;
    const Word *data;
    struct {
      Arithmetic arithmetic;
      NarrowArithmetic *apply; // if the lanes are narrow
    };
    struct {
      Form form;
      bool is_ordered;
      int mask; // its slot, or ZERO_SLOT
    } access;
    Routine *callee;
    Prototype *prototype;
    ServiceFunction *service;
  };
} Instruction;

// Where control goes on, and the slots in which it expects its values.
typedef struct {
  int position;
  int slot;
} Label;

struct Code {
  const Instruction *instructions;
  Fragment *whole; // the function's own
  int frame_words, argument_words, result_words;
  int result_slot;
  int weight; // of one pass through the instructions

  Map slots;     // by value
  Map labels;    // for a block, its start; for an op with regions, what follows the op
  Map fragments; // by loop op
};

// One running function.
typedef struct Activation {
  Routine *routine;
  const Code *code;
  Call *call;
  Word *frame;
  const Instruction *at; // the call or the gate that it has stopped at
  const struct Activation *caller;
  uintptr_t stack_base; // where the outermost of its callers began
  int64_t heap_bytes;   // of those frames, up to this one, that were too large for the stack
} Activation;

// What it costs to evaluate an op once, less its regions and its callee. An addition costs 1.
int op_weight(const Op *op);

// A ModuleWork that gives the Routine in `state` its `code`, unless it has some.
memrun_error *decode_routine(memrun_module *module, void *state);

// ZERO_SLOT for a value that the code does not have.
static inline int code_slot(const Code *code, const Value *value) {
  return (int)map_get_integer(&code->slots, value);
}

// Runs a pure op that has a vector or a wide integer among its operands or as its result.
void evaluate_lanes(const Instruction *instruction, Word *frame);

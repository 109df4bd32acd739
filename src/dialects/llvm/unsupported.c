// Ops that are valid and do not run: inline assembly, exceptions, coroutines, a function's own
// variadic arguments, jumps to computed addresses, and the like.
//
// Those with a format are verified, and refused only if running code reaches them. The rest are
// refused where they stand.
#include "dialects/llvm/llvm.h"

#define REFUSAL "unsupported: '%s', as memrun has no %s"

// The row's `data` says what memrun lacks.
static void refuse_syntax(Parser *parser, OpState *state) {
  const Op *op = state_op(state);
  parser_fail(parser, op->location, REFUSAL, op->info->name, (const char *)op->info->data);
}

static bool refuse(Context *context, const Op *op) {
  return diag_error(&context->diag, op->location, REFUSAL, op->info->name,
                    (const char *)op->info->data);
}

typedef struct {
  const Attribute *tag;
  int count;
} TagSearch;

static bool count_tag(Op *op, void *state) {
  TagSearch *search = state;
  search->count += op_is(op, "llvm.blocktag") && op_attribute(op, "tag") == search->tag;
  return true;
}

static bool verify_block_address(Context *context, const Op *op) {
  const Attribute *const *names = op_attribute(op, "block_addr")->items.items;
  const Op *function = verify_reference(context, op, names[0], "llvm.func");
  if (!function)
    return false;
  TagSearch search = {names[1]};
  op_walk((Op *)function, count_tag, &search);
  return search.count == 1 ||
         op_error(context, op, "expected one 'llvm.blocktag <%s>' in '@%s', found %d",
                  search.tag->data, names[0]->name, search.count);
}

#define REFUSED(name, feature)                                                                     \
  OP(llvm, name, "operands:any*, successors:successor* -> results:any*", .data = (feature),        \
     .parse = refuse_syntax, .verify = refuse)
#define COROUTINE(name) REFUSED(intr.coro.name, "coroutines")
#define CONSTRAINED(name) REFUSED(intr.experimental.constrained.name, "rounding modes")
#define ON_LIST "$arg_list attr-dict `:` type($arg_list)"

const OpInfo llvm_unsupported_rows[] = {
    OP(llvm, intr.vastart, "arg_list:pointer", ON_LIST),
    OP(llvm, intr.vaend, "arg_list:pointer", ON_LIST),
    OP(llvm, intr.vacopy, "dest_list:pointer, src_list:pointer",
       "$src_list `to` $dest_list attr-dict `:` type(operands)"),
    OP(llvm, va_arg, "arg:pointer -> res:value", "$arg attr-dict `:` functional-type(operands, results)"),
    OP(llvm, blocktag, "tag:#block_tag", "$tag attr-dict"),
    OP(llvm, blockaddress, "block_addr:#block_address -> res:pointer",
       "$block_addr attr-dict `:` type($res)", .traits = PURE, .verify_symbols = verify_block_address),
    OP(llvm, intr.threadlocal.address, "global:pointer -> res:pointer"),
    OP(llvm, intr.eh.typeid.for, "type_info:pointer -> res:value",
       "$type_info attr-dict `:` functional-type(operands, results)"),
    OP(llvm, intr.vscale, "-> res:integer"),
    OP(llvm, mlir.none, "-> res:value", "attr-dict `:` type($res)", .traits = PURE),

    REFUSED(inline_asm, "inline assembly"),
    REFUSED(call_intrinsic, "intrinsics but those that are ops"),
    REFUSED(indirectbr, "jumps to computed addresses"),
    REFUSED(invoke, "exceptions"),
    REFUSED(landingpad, "exceptions"),
    REFUSED(resume, "exceptions"),
    COROUTINE(align), COROUTINE(begin), COROUTINE(end), COROUTINE(free), COROUTINE(id),
    COROUTINE(promise), COROUTINE(resume), COROUTINE(save), COROUTINE(size), COROUTINE(suspend),
    CONSTRAINED(fpext), CONSTRAINED(fptrunc), CONSTRAINED(sitofp), CONSTRAINED(uitofp),
    {0},
};

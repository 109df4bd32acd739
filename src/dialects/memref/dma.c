// DMA ops, whose transfer is a loop; see dma.h.
//
// A run starts at an element and goes on in the row-major order of its memref, across the ends of
// rows. In a contiguous buffer that is the order of addresses.
#include "dialects/memref/dma.h"

#include "dialects/memref/memref.h"
#include "syntax/directive.h"

// ---- The transfer

// A place, as a position in row-major order.
typedef struct {
  Descriptor memref;
  Value *start;
} Run;

static Run run_from(Builder *b, DmaPlace place) {
  Run run = {descriptor_of(b, place.memref), build_index(b, 0)};
  for (int d = 0; d < run.memref.rank; d++) {
    Value *index = place.indices.items[d], *size = run.memref.sizes[d];
    check_index(b, index, size, d);
    run.start = build_add(b, build_mul(b, run.start, size), index);
  }
  return run;
}

static Access run_element(Builder *b, const Run *run, Value *distance) {
  Value *position = build_add(b, run->start, distance);
  Value *count = descriptor_element_count(b, &run->memref);
  build_check(b, build_compare(b, ULT, position, count), FAULT_OUT_OF_BOUNDS,
              "the transfer reaches element {} of a memref of {}", VALUES(position, count));

  Value *indices[MAX_RANK];
  for (int d = run->memref.rank - 1; d >= 0; d--) {
    indices[d] = d ? build_binary(b, CORE_REMUI, position, run->memref.sizes[d]) : position;
    position = build_binary(b, CORE_DIVUI, position, run->memref.sizes[d]);
  }
  return descriptor_access(b, &run->memref, (ValueList){indices, run->memref.rank});
}

// How far element `n` of the transfer lies from the first, on the side that has the stride.
static Value *strided_distance(Builder *b, const DmaTransfer *transfer, Value *n) {
  if (!transfer->stride)
    return n;
  Value *chunk = transfer->chunk;
  build_check(b, build_compare_with(b, SGT, chunk, 0), FAULT_NEGATIVE_SIZE,
              "{} elements to a stride", VALUES(chunk));
  return build_add(b, build_mul(b, build_binary(b, CORE_DIVUI, n, chunk), transfer->stride),
                   build_binary(b, CORE_REMUI, n, chunk));
}

static int64_t space_number(DmaPlace place) {
  const Attribute *space = place.memref->type->memory_space;
  return space && space->kind == ATTRIBUTE_INTEGER ? attribute_integer(space) : 0;
}

void lower_dma_transfer(Builder *b, const DmaTransfer *transfer) {
  const Type *element = transfer->source.memref->type->element;
  const Type *target_element = transfer->target.memref->type->element;
  if (element != target_element)
    lower_unsupported(b, "a DMA transfer from elements of '%s' to elements of '%s'",
                      element->spelling, target_element->spelling);
  lower_dma_completion(b, transfer->tag);
  build_check(b, build_compare_with(b, SGE, transfer->count, 0), FAULT_NEGATIVE_SIZE,
              "a transfer of {} elements", VALUES(transfer->count));

  // An empty transfer touches nothing, so even its starting points are checked inside the loop.
  Loop loop = open_for(b, build_index(b, 0), transfer->count, NO_VALUES);
  Run source = run_from(b, transfer->source), target = run_from(b, transfer->target);
  Value *dense = loop.index, *strided = strided_distance(b, transfer, loop.index);
  bool gathers = space_number(transfer->source) <= space_number(transfer->target);
  ValueList value = load_parts(b, element, run_element(b, &source, gathers ? strided : dense));
  store_parts(b, element, value, run_element(b, &target, gathers ? dense : strided));
  close_for(b, loop, NO_VALUES);
}

void lower_dma_completion(Builder *b, DmaPlace tag) {
  run_from(b, tag);
}

// ---- dma_start has one flat list of operands, which the ranks of its memrefs divide:
//
//   %source[%i, %j], %target[%k], %count, %tag[%t] (, %stride, %chunk)?

enum { SOURCE, TARGET, TAG, PLACE_COUNT };

static void parse_dma_start(Parser *parser, OpState *state) {
  Use memrefs[PLACE_COUNT];
  UseList following[PLACE_COUNT]; // all the index operands up to the next memref
  for (int place = SOURCE; place <= TAG; place++) {
    if (place != SOURCE)
      expect_token(parser, ",");
    if (place == TAG) {
      Use count = parse_use(parser);
      PUSH(parser_scratch(parser), &following[TARGET], count);
      expect_token(parser, ",");
    }
    memrefs[place] = parse_use(parser);
    following[place] = parse_uses_between(parser, "[", "]");
  }
  if (accept_token(parser, ","))
    PUSH_ALL(parser_scratch(parser), &following[TAG], parse_uses(parser));
  parse_attribute_dictionary(parser, state);

  for (int place = SOURCE; place <= TAG; place++) {
    expect_token(parser, place == SOURCE ? ":" : ",");
    add_operand(state, "values", memrefs[place], parse_type(parser));
    add_operands_of_type(state, "values", following[place], type_index(parser_context(parser)));
  }
}

// Splits a memref and its indices off the front of `rest`.
static DmaPlace take_place(ValueList *rest) {
  const Value *memref = rest->items[0];
  int rank = memref->type->rank;
  DmaPlace place = {memref, SLICE(*rest, 1, rank)};
  *rest = SLICE(*rest, 1 + rank, rest->count - 1 - rank);
  return place;
}

// The transfer in terms of the op's own operands.
static DmaTransfer transfer_of(const Op *op) {
  ValueList rest = op->operands;
  DmaTransfer transfer = {.source = take_place(&rest)};
  transfer.target = take_place(&rest);
  transfer.count = rest.items[0];
  rest = SLICE(rest, 1, rest.count - 1);
  transfer.tag = take_place(&rest);
  if (rest.count) {
    transfer.stride = rest.items[0];
    transfer.chunk = rest.items[1];
  }
  return transfer;
}

static void print_place(Printer *printer, const char *before, DmaPlace place) {
  print(printer, "%s", before);
  print_value(printer, place.memref);
  print(printer, "[");
  print_values(printer, place.indices);
  print(printer, "]");
}

static void print_dma_start(Printer *printer, const Op *op) {
  DmaTransfer transfer = transfer_of(op);
  print_place(printer, " ", transfer.source);
  print_place(printer, ", ", transfer.target);
  print(printer, ", ");
  print_value(printer, transfer.count);
  print_place(printer, ", ", transfer.tag);
  if (transfer.stride) {
    print(printer, ", ");
    print_values(printer, VALUES(transfer.stride, transfer.chunk));
  }
  print_attribute_dictionary(printer, op, "");
  print(printer, " : ");
  print_types(printer, TYPES(transfer.source.memref->type, transfer.target.memref->type,
                             transfer.tag.memref->type));
}

static bool verify_dma_start(Context *context, const Op *op) {
  static const char *const names[PLACE_COUNT] = {"source", "target", "tag"};
  Value **next = op->operands.items;
  int left = op->operands.count;
  for (int place = SOURCE; place <= TAG; place++) {
    if (left == 0 || next[0]->type->kind != TYPE_MEMREF)
      return op_error(context, op, "expected the %s, a memref, as operand %d", names[place],
                      op->operands.count - left);
    int taken = 1;
    while (taken < left && next[taken]->type->kind == TYPE_INDEX)
      taken++;
    int others = place == TARGET ? 1 : 0; // the count, or the stride and the chunk
    if (place == TAG && taken - 1 == next[0]->type->rank + 2)
      others = 2;
    if (taken - 1 < others)
      return op_error(context, op, "expected the number of elements, an index, after the target");
    if (!verify_index_count(context, op, next[0], taken - 1 - others))
      return false;
    next += taken;
    left -= taken;
  }
  return left == 0 ||
         op_error(context, op, "expected only index operands after the tag, found '%s'",
                  next[0]->type->spelling);
}

static DmaPlace lowered_place(Builder *b, DmaPlace place) {
  return (DmaPlace){place.memref, parts_of_all(b, place.indices)};
}

static void lower_dma_start(Builder *b, const Op *op) {
  DmaTransfer given = transfer_of(op);
  lower_dma_transfer(b, &(DmaTransfer){
                            .source = lowered_place(b, given.source),
                            .target = lowered_place(b, given.target),
                            .tag = lowered_place(b, given.tag),
                            .count = value_of(b, given.count),
                            .stride = given.stride ? value_of(b, given.stride) : NULL,
                            .chunk = given.chunk ? value_of(b, given.chunk) : NULL,
                        });
}

static DmaPlace awaited_tag(const Op *op) {
  return (DmaPlace){op_operand(op, "tagMemRef"), op_operands(op, "tagIndices")};
}

static bool verify_dma_wait(Context *context, const Op *op) {
  DmaPlace tag = awaited_tag(op);
  return verify_index_count(context, op, tag.memref, tag.indices.count);
}

static void lower_dma_wait(Builder *b, const Op *op) {
  lower_dma_completion(b, lowered_place(b, awaited_tag(op)));
}

const OpInfo memref_dma_rows[] = {
    OP(memref, dma_start, "values:memref|index*", NULL, .traits = BORROWS, .parse = parse_dma_start,
       .print = print_dma_start, .verify = verify_dma_start, .lower = lower_dma_start),
    OP(memref, dma_wait, "tagMemRef:memref, tagIndices:index*, numElements:index",
       "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)",
       .traits = BORROWS, .verify = verify_dma_wait, .lower = lower_dma_wait),
    {0},
};

#include "opt/analysis/address.h"

static void add_term(Address *address, Term term) {
  const Op *op = address->count < MAX_TERMS / 2 ? term.value->op : NULL;
  int64_t known;
  if (!term.stride && constant_i64(term.value, &known)) {
    address->constant += term.factor * (uint64_t)known;
  } else if (term.stride && constant_i64(term.value, &known)) {
    add_term(address, (Term){term.stride, NULL, term.factor * (uint64_t)known});
  } else if (op && core_opcode(op) == CORE_ADDI && defined_by(core_operand(op, 1), CORE_CONSTANT)) {
    for (int i = 0; i < 2; i++)
      add_term(address, (Term){core_operand(op, i), term.stride, term.factor});
  } else if (op && core_opcode(op) == CORE_MULI && constant_i64(core_operand(op, 1), &known)) {
    add_term(address, (Term){core_operand(op, 0), term.stride, term.factor * (uint64_t)known});
  } else if (term.factor && address->count++ < MAX_TERMS) {
    address->terms[address->count - 1] = term;
  }
}

Address address_of(const Op *access) {
  Access operands = core_access(access);
  Address address = {access_root(access)};
  for (int i = 0; i < operands.subscripts.count; i += 2) {
    int64_t bytes = 1;
    const Value *stride = operands.subscripts.items[i + 1];
    stride = constant_i64(stride, &bytes) ? NULL : stride;
    add_term(&address, (Term){operands.subscripts.items[i], stride, (uint64_t)bytes});
  }
  for (const Value *base = operands.base; base != address.root; base = core_operand(base->op, 0))
    add_term(&address, (Term){core_operand(base->op, 1), NULL, 1});
  return address;
}

static bool differ_by_constant(const Address *a, const Address *b) {
  if (a->count != b->count || a->count > MAX_TERMS)
    return false;
  for (int i = 0; i < a->count; i++)
    if (a->terms[i].value != b->terms[i].value || a->terms[i].stride != b->terms[i].stride ||
        a->terms[i].factor != b->terms[i].factor)
      return false;
  return true;
}

int64_t address_distance(const Address *first, const Address *second) {
  return first->root == second->root && differ_by_constant(first, second)
             ? (int64_t)(second->constant - first->constant)
             : IRREGULAR;
}

int64_t access_distance(const Op *first, const Op *second) {
  Address from = address_of(first), to = address_of(second);
  return address_distance(&from, &to);
}

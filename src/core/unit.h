// Programs and units. Both are a builtin.module of core ops.
//
// A program is all that was lowered, with its globals' data. A unit is what is optimised and
// compiled at once: some public functions, private copies of all that they call, and an import for
// every other symbol. It holds no data and its text no locations, so that text is all that the
// compiler needs, and all that the cache has to compare.
#pragma once

#include "core/core.h"
#include "ir/symbols.h"
#include "runtime/globals.h"

Op *module_create(Context *context);

void function_make_public(Op *function);
void function_make_private(Context *context, Op *function);

// A C entry is a function of scalars, with at most one result, that is compiled for C to
// call as it is; see runtime/binding.h. Only another C entry may call one, and is then a shortcut
// past it, which the optimiser leaves as it is.
bool function_suits_c(const Op *function); // whether it has such a type
bool function_is_c_entry(const Op *function);
void function_make_c_entry(Context *context, Op *function);

// Appends a core.import or a core.global that has only its name so far.
Op *module_add_symbol(Context *context, Op *module, Opcode opcode, const char *name,
                      Location location);

// What a global's contents repeat; no bytes if it starts as zeros.
typedef struct {
  const char *bytes;
  size_t length;
} GlobalData;

GlobalData global_data(Context *context, const Op *global);
GlobalImage global_image(Context *context, const Op *global);

// Makes a unit whose public functions are copies of `entries`, in that order. They may be functions
// of `program`, or new ones that refer to its symbols.
Op *unit_extract(Context *context, const Op *program, OpList entries);

// What a unit's code finds through its Links, in the order of its text.
typedef struct {
  OpList sites; // the ops for which `core_has_site`
  OpList words; // a core.address or core.handle for each distinct one
  Map numbers;  // from each op of those kinds to its place in its list; see `link_number`
} LinkPlan;

LinkPlan unit_plan_links(Context *context, Op *unit);
int link_number(const LinkPlan *plan, const Op *op);

// Describes an op for the runtime, with the calls that it was inlined into.
Site site_of(Context *context, const Op *op);
// Gives a site the kind and the message of the op, if that is a check.
void site_describe_check(Site *site, const Op *op);

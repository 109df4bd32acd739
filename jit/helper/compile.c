#include "jit/helper/compile.h"

#include "ir/verify.h"
#include "jit/helper/entry.h"
#include "jit/helper/function.h"
#include "jit/helper/instructions.h"
#include "jit/helper/tools.h"
#include "jit/io.h"
#include "jit/manifest.h"
#include "opt/optimise.h"
#include "syntax/parser.h"
#include "syntax/printer.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

extern const Dialect builtin_dialect;

static const char *const gcc_options[] = {
    // The core's semantics: exact floats, and memory with neither types nor forbidden addresses.
    "-ffp-contract=off", "-fno-strict-aliasing", "-fno-delete-null-pointer-checks",
    "-fno-finite-loops",
    // GCC would fold a NaN to another than the machine makes; but no program can see errno.
    "-fsignaling-nans", "-fno-math-errno",
    // A frame that is larger than the stack's margin must hit the guard page, and not leap it.
    "-fstack-clash-protection",
    // Else each check would make the code after it seem less likely to run, and in the end cold.
    "--param=builtin-expect-probability=100", "-fno-semantic-interposition", "-fno-plt",
#ifdef __aarch64__
    "-mno-outline-atomics", // which are only in the static libgcc
#endif
};

// Passes of -O2 that take a fifth of its time, and find little in code that the optimiser has been
// over. Level 3 keeps them. (The CSE after loops is not one: without it, accumulators spill.)
static const char *const omitted_passes[] = {
    "-fno-code-hoisting",
    "-fno-crossjumping",
    "-fno-gcse",
    "-fno-ipa-bit-cp",
    "-fno-ipa-icf",
    "-fno-ipa-modref",
    "-fno-ipa-pure-const",
    "-fno-ipa-reference",
    "-fno-ipa-vrp",
    "-fno-optimize-strlen",
    "-fno-partial-inlining",
    "-fno-schedule-insns2",
    "-fno-store-merging",
    "-fno-thread-jumps",
    "-fno-tree-loop-distribute-patterns",
    "-fno-tree-pre",
    "-fno-tree-switch-conversion",
    "-fno-tree-tail-merge",
    "-fno-tree-vectorize",
};

static Op *read_unit(Context *context, JitOutput text) {
  static const Dialect *const dialects[] = {&core_dialect, &builtin_dialect, NULL};
  context_init(context, dialects, (Source){"<unit>", text.bytes, text.length});
  context->is_generated = true;
  Op *unit = parse_module(context);
  if (unit && verify_module(context, unit))
    return unit;
  char *messages = diag_render(&context->diag);
  fputs(messages ? messages : "out of memory", stderr);
  free(messages);
  return NULL;
}

static void configure(Generator *g, int level) {
  gcc_jit_context_set_str_option(g->gcc, GCC_JIT_STR_OPTION_PROGNAME, "libgccjit");
  gcc_jit_context_set_int_option(g->gcc, GCC_JIT_INT_OPTION_OPTIMIZATION_LEVEL, level);
  gcc_jit_context_set_bool_allow_unreachable_blocks(g->gcc, true);
  for (int i = 0; i < COUNT_OF(gcc_options); i++)
    gcc_jit_context_add_command_line_option(g->gcc, gcc_options[i]);
  for (int i = 0; level < 3 && i < COUNT_OF(omitted_passes); i++)
    gcc_jit_context_add_command_line_option(g->gcc, omitted_passes[i]);
  native_configure(g);
}

static bool read_file(const char *path, JitOutput *contents) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  bool has_read = file >= 0 && read_to_end(file, contents);
  if (!has_read)
    fprintf(stderr, "cannot read %s: %m\n", path);
  if (file >= 0)
    close(file);
  return has_read;
}

// The gcc driver would add start files and libraries that take longer to link than a kernel takes
// to compile. Most kernels call nothing at all.
static bool link_shared(Generator *g, const char *assembly, const char *object,
                        const char *result) {
  JitOutput text = {0};
  if (!read_file(assembly, &text))
    return false;
  bool needs_libraries = native_may_import(g, text.bytes);
  free(text.bytes);
  return run_tool((const char *[]){
      "ld", "-shared", "-z", "noexecstack", "-z", "noseparate-code", "--eh-frame-hdr", "-o", result,
      object, needs_libraries ? "--as-needed" : NULL, "-l:libgcc_s.so.1", "-l:libm.so.6",
      g->vector_math ? "-l:libmvec.so.1" : NULL, NULL});
}

static bool run_gcc(Context *context, Op *unit, LinkPlan links, const Request *request,
                    const char *folder) {
  Generator generator = {.context = context,
                         .arena = &context->arena,
                         .gcc = gcc_jit_context_acquire(),
                         .target = request->options.target,
                         .vector_math = request->vector_math,
                         .unit = unit,
                         .links = links};
  Generator *g = &generator;
  configure(g, request->options.level);
  generate_unit(g, request->options.symbol_prefix);
  generate_binding_access(g, request->options.symbol_prefix, request->format == JIT_STANDALONE);

  JitFormat format = request->format;
  const char *result = arena_format(g->arena, "%s/" RESULT_NAME, folder);
  bool is_assembly = format == JIT_ASSEMBLY || format == JIT_STANDALONE;
  const char *assembly = is_assembly ? result : arena_format(g->arena, "%s/unit.s", folder);
  const char *object = arena_format(g->arena, "%s/unit.o", folder);
  char *gimple = NULL;
  if (format == JIT_GIMPLE)
    gcc_jit_context_enable_dump(g->gcc, "tree-optimized", &gimple);
  gcc_jit_context_compile_to_file(g->gcc, GCC_JIT_OUTPUT_KIND_ASSEMBLER, assembly);
  if (gcc_jit_context_get_first_error(g->gcc))
    return false;

  if (format == JIT_GIMPLE)
    return append_to_file(result, gimple, gimple ? strlen(gimple) : 0);
  if (is_assembly)
    return true;
  return run_tool((const char *[]){"as", "-o", object, assembly, NULL}) &&
         link_shared(g, assembly, object, result);
}

static bool write_unit(Context *context, const Op *unit, const char *path) {
  Text text = {.arena = &context->arena};
  print_module(context, unit, (PrintOptions){0}, &text);
  return append_to_file(path, text.chars, text.length);
}

static bool append_trailer(const char *path, const Text *manifest) {
  struct stat file = {0};
  stat(path, &file);
  size_t length = (size_t)file.st_size;
  return append_to_file(path, "", 1) &&
         append_to_file(path, text_string(manifest), manifest->length) &&
         append_to_file(path, (const char *)&length, sizeof length);
}

bool compile_request(const Request *request, const char *folder) {
  if (request->format >= JIT_LINK_OBJECT)
    return link_request(request, folder) && append_trailer(RESULT_NAME, &(Text){0});
  Context context;
  Op *unit = read_unit(&context, request->text);
  if (!unit)
    return false;
  manifest_number_ops(&context, unit);
  RemarkList remarks = {0};
  const JitOptions *options = &request->options;
  unit = optimise_unit(&context, unit,
                       &(OptimiseOptions){.level = options->optimiser_level,
                                          .machine = options->target.machine,
                                          .threads = options->threads,
                                          .remarks = &remarks});
  LinkPlan links = unit_plan_links(&context, unit);
  Text manifest = {.arena = &context.arena};
  manifest_write(&manifest, &links, remarks);

  const char *result = arena_format(&context.arena, "%s/" RESULT_NAME, folder);
  bool is_written = request->format == JIT_OPTIMISED
                        ? write_unit(&context, unit, result)
                        : run_gcc(&context, unit, links, request, folder);
  return is_written && append_trailer(result, &manifest);
}

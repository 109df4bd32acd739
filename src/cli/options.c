// The command's options, a row to each. The table drives both the parser and `--help`.
//
// As with mlir-runner, an option takes one dash or two, and its value follows `=` or a space.
#include "cli/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_THREADS = 1024, MAX_RUNS = 10000000 };

typedef struct Option Option;

// `value` is what was given, and `choice` its place among the row's `choices`. Returns false after
// saying what is wrong.
typedef bool OptionHandler(Options *options, const Option *option, const char *value, int choice);

struct Option {
  const char *name;
  const char *value; // as `--help` shows it; NULL for none. With `|` in it, it lists the choices
  const char *help;  // NULL to leave the row out of `--help`
  OptionHandler *handle;
  size_t code;    // for a handler that serves several rows
  unsigned tasks; // a bit for each task that it is for; 0 for all
};

__attribute__((format(printf, 1, 2))) static bool usage_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("memrun: error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputs("\nTry 'memrun --help'.\n", stderr);
  va_end(arguments);
  return false;
}

// ---- Handlers

#define HANDLER(name)                                                                              \
  static bool name(Options *options, __attribute__((unused)) const Option *option,                 \
                   __attribute__((unused)) const char *value, __attribute__((unused)) int choice)
#define FIELD(name) offsetof(Options, name)

HANDLER(set_flag) {
  *(bool *)((char *)options + option->code) = true;
  return true;
}

HANDLER(set_string) {
  *(const char **)((char *)options + option->code) = value;
  return true;
}

HANDLER(add_string) {
  PUSH(&options->arena, (StringList *)((char *)options + option->code), value);
  return true;
}

HANDLER(set_task) {
  Task task = (Task)option->code;
  if (options->task != RUN && options->task != task && task != SHOW_HELP &&
      options->task != SHOW_HELP)
    return usage_error("--%s asks for something else than an earlier option", option->name);
  if (options->task != SHOW_HELP)
    options->task = task;
  return true;
}

HANDLER(set_stage) {
  options->stage = (Stage)choice;
  return set_task(options, option, value, choice);
}

HANDLER(set_level) {
  options->engine.level = (memrun_level)option->code;
  return true;
}

HANDLER(set_engine) {
  options->engine.engine = (memrun_engine)choice;
  return true;
}

HANDLER(set_threads) {
  char *end;
  long threads = strtol(value, &end, 10);
  if (*end || threads < 1 || threads > MAX_THREADS)
    return usage_error("--threads takes a number from 1 to %d, not '%s'", MAX_THREADS, value);
  options->engine.threads = (int)threads;
  return true;
}

HANDLER(set_cpu) {
  options->cpu = value;
  return (*value && target_find(value, &(Target){0})) ||
         usage_error("--cpu takes one of %s, not '%s'", target_names(), value);
}

HANDLER(set_tolerance) {
  char *end;
  options->tolerance = strtod(value, &end);
  return (end != value && !*end && options->tolerance >= 0) ||
         usage_error("--tolerance takes a number from 0 up, not '%s'", value);
}

HANDLER(add_shared_libs) {
  char *rest = arena_copy(&options->arena, value, strlen(value) + 1);
  for (const char *path; (path = strsep(&rest, ","));)
    if (*path)
      PUSH(&options->arena, &options->shared_libs, path);
  options->engine.shared_libs = options->shared_libs.items;
  options->engine.nshared_libs = (size_t)options->shared_libs.count;
  return true;
}

HANDLER(add_entry) {
  value += *value == '@';
  options->entry = value;
  PUSH(&options->arena, &options->entries, value);
  return true;
}

HANDLER(set_format) {
  options->format = (Format)choice;
  return true;
}

HANDLER(set_runs) {
  char *end;
  options->runs = strtoll(value, &end, 10);
  return (!*end && options->runs >= 1 && options->runs <= MAX_RUNS) ||
         usage_error("--runs takes a number from 1 to %d, not '%s'", MAX_RUNS, value);
}

HANDLER(set_min_time) {
  char *end;
  options->min_time = strtod(value, &end);
  return (!*end && options->min_time > 0 && options->min_time < 1e6) ||
         usage_error("--min-time takes a number of seconds, not '%s'", value);
}

// The row's code says whether it may have several values.
HANDLER(add_variable) {
  Variable variable;
  if (!variable_parse(&options->arena, value, &variable) ||
      (!option->code && variable.values.count > 1))
    return usage_error("--%s takes %s, not '%s'", option->name,
                       option->code ? "a list or a range of up to 4096 values, such as "
                                      "n=1K..64M*2, pad=0..16+1 or stride=1,3,8"
                                    : "a name and a whole number, such as n=4K",
                       value);
  for (int i = 0; i < options->variables.count; i++) {
    Variable earlier = options->variables.items[i];
    if (!strcmp(earlier.name, variable.name))
      return usage_error("'%s' is given twice", variable.name);
    if (earlier.values.count > 1 && variable.values.count > 1)
      return usage_error("only one variable can be swept at a time");
  }
  PUSH(&options->arena, &options->variables, variable);
  return true;
}

enum { FOR_BENCH = 1 << BENCH, FOR_REPORTS = FOR_BENCH | 1 << EXPLAIN };

// A row without a name is a heading.
static const Option table[] = {
    {.help = "Running"},
    {"e", "NAME", "the function to run (default: @main, or the only public one)", add_entry},
    {"entry-point-result", "void|i32|i64|f32", "insist that it returns this", set_string,
     FIELD(entry_result)},
    {"shared-libs", "A,B", "libraries in which to look for declared functions", add_shared_libs},
    {"engine", "auto|jit|interpret", "compile what repays it (default), everything, or nothing",
     set_engine},
    {"O0", NULL, "do not optimise; -O1, -O2 and -O3 (default) do more and more", set_level,
     MEMRUN_O0},
    {"O1", NULL, NULL, set_level, MEMRUN_O1},
    {"O2", NULL, NULL, set_level, MEMRUN_O2},
    {"O3", NULL, NULL, set_level, MEMRUN_O3},
    {"threads", "N", "for parallel loops (default: the CPUs available)", set_threads},
    {"fast-math", NULL, "let float arithmetic be reassociated and fused", set_flag,
     FIELD(engine.fast_math)},
    {"unchecked", NULL, "leave out the run-time checks", set_flag, FIELD(engine.unchecked)},
    {"leaks", NULL, "list the buffers that were never deallocated", set_flag, FIELD(leaks)},
    {"timing", NULL, "show where the time went, and what was compiled", set_flag, FIELD(timing)},

    {.help = "Data"},
    {"input", "V", "the next argument: 42, '2x2xf32=1 2 3 4', 64x64xf32=random or @a.npy",
     add_string, FIELD(inputs)},
    {"output", "[argN=]@FILE", "save the next result, or argument N, as .npy; '-' prints it",
     add_string, FIELD(outputs)},
    {"expected-output", "[argN=]V", "compare the next result, or argument N, with this", add_string,
     FIELD(expected_outputs)},
    {"tolerance", "T", "let floats differ by T, or by T times the expected (default: 0)",
     set_tolerance},

    {.help = "For bench and explain"},
    {"set", "NAME=N", "a number argument, a {NAME} in an --input, or 'n' for all open sizes",
     add_variable, false, FOR_REPORTS},
    {"format", "text|json|csv", "the form of the report", set_format, 0, FOR_REPORTS},
    {"svg", "FILE", "also draw the views, the sweep or the roofline", set_string, FIELD(svg),
     FOR_REPORTS},

    {.help = "For bench, where several -e compare functions"},
    {"sweep", "NAME=RANGE", "as --set, over n=1K..64M*2, pad=0..16+1 or stride=1,3,8", add_variable,
     true, FOR_BENCH},
    {"cold", NULL, "empty the caches before each run", set_flag, FIELD(cold), FOR_BENCH},
    {"min-time", "SECONDS", "how long to measure for (default: 0.5, and less in a sweep)",
     set_min_time, 0, FOR_BENCH},
    {"runs", "N", "make exactly this many runs instead", set_runs, 0, FOR_BENCH},

    {.help = "Stopping early"},
    {"check", NULL, "parse and verify only", set_task, CHECK},
    {"emit", "mlir|generic|lowered|optimised|gimple|asm|object|shared|header",
     "write the program as it is at that stage", set_stage, EMIT},
    {"o", "FILE", "where --emit writes (default: standard output)", set_string, FIELD(output)},
    {"cpu", "NAME",
     "compile for this CPU (default: " BASELINE_TARGET " in object and shared, else host)",
     set_cpu},
    {"split-input-file", NULL, "treat the parts between lines of '// -----' as separate programs",
     set_flag, FIELD(split_input_file)},

    {.help = "Others"},
    {"show-cache", NULL, "show where compiled code is kept, and how much", set_task, SHOW_CACHE},
    {"clear-cache", NULL, "remove all of it", set_task, CLEAR_CACHE},
    {"version", NULL, "show the version", set_task, SHOW_VERSION},
    {"help", NULL, "show this text", set_task, SHOW_HELP},
    {"h", NULL, NULL, set_task, SHOW_HELP},
};

// ---- Parsing

// Its place among choices that `|` separates, or -1.
static int find_choice(const char *choices, const char *value) {
  for (int choice = 0;; choice++) {
    size_t length = strcspn(choices, "|");
    if (length == strlen(value) && !strncmp(choices, value, length))
      return choice;
    if (!choices[length])
      return -1;
    choices += length + 1;
  }
}

static bool apply(Options *options, const Option *option, const char *value) {
  int choice = 0;
  if (option->tasks && !(option->tasks & 1u << options->task) && options->task != SHOW_HELP)
    return usage_error("--%s is for 'memrun bench'%s", option->name,
                       option->tasks == FOR_BENCH ? "" : " and 'memrun explain'");
  if (value && strchr(option->value, '|') && (choice = find_choice(option->value, value)) < 0)
    return usage_error("--%s takes %s, not '%s'", option->name, option->value, value);
  return option->handle(options, option, value, choice);
}

static bool settle_binary_output(Options *options) {
  if (options->task != EMIT || (options->stage != STAGE_OBJECT && options->stage != STAGE_SHARED))
    return true;
  if (options->split_input_file)
    return usage_error("an object file or a shared library is of one program, not a split file");
  if (!options->output && isatty(STDOUT_FILENO))
    return usage_error("the output is binary; name a file for it with -o");
  if (!options->cpu)
    options->cpu = BASELINE_TARGET;
  return true;
}

static bool take_operands(Options *options, int count, char **operands) {
  if (count > 1)
    return usage_error("there are two input files, '%s' and '%s'", operands[0], operands[1]);
  options->names_input = count == 1;
  if (options->task == EXPLAIN && options->entries.count > 1)
    return usage_error("explain takes one function");
  if ((1u << options->task & FOR_REPORTS) &&
      (options->engine.engine == MEMRUN_ENGINE_INTERPRET || options->split_input_file ||
       options->leaks || options->timing))
    return usage_error("--engine=interpret, --split-input-file, --leaks and --timing do not go "
                       "with bench or explain");
  if (count == 1 && strcmp(operands[0], "-"))
    options->input = operands[0];
  if (options->output && options->task != EMIT)
    return usage_error("-o is for the output of --emit");
  if ((options->outputs.count || options->expected_outputs.count) && options->task != RUN &&
      options->task != SHOW_HELP)
    return usage_error("--output and --expected-output are for the results of a run");
  if (options->output && !strcmp(options->output, "-"))
    options->output = NULL;
  return settle_binary_output(options);
}

bool options_parse(Options *options, int argc, char **argv) {
  enum { FIRST_ROW = 256 }; // past the characters by which getopt reports errors
  *options = (Options){0};
  if (argc > 1 && (!strcmp(argv[1], "bench") || !strcmp(argv[1], "explain"))) {
    options->task = !strcmp(argv[1], "bench") ? BENCH : EXPLAIN;
    argc--;
    argv++;
  }
  struct option known[COUNT_OF(table) + 1] = {0}, *next = known;
  for (int i = 0; i < COUNT_OF(table); i++)
    if (table[i].name)
      *next++ = (struct option){table[i].name, table[i].value ? required_argument : no_argument,
                                NULL, FIRST_ROW + i};

  for (int found; (found = getopt_long_only(argc, argv, ":", known, NULL)) != -1;) {
    if (found == ':')
      return usage_error("'%s' needs a value", argv[optind - 1]);
    if (found < FIRST_ROW)
      return optopt >= FIRST_ROW
                 ? usage_error("--%s takes no value", table[optopt - FIRST_ROW].name)
                 : usage_error("unknown option '%s'", argv[optind - 1]);
    if (!apply(options, &table[found - FIRST_ROW], optarg))
      return false;
  }
  return take_operands(options, argc - optind, argv + optind);
}

// ---- Help

static void print_row(FILE *out, const Option *option) {
  enum { HELP_COLUMN = 24 };
  bool is_short = strlen(option->name) <= 2;
  int width = fprintf(out, "  %s%s", is_short ? "-" : "--", option->name);
  if (option->value)
    width += fprintf(out, "%s%s", is_short ? " " : "=", option->value);
  if (width >= HELP_COLUMN - 1) {
    fputc('\n', out);
    width = 0;
  }
  fprintf(out, "%*s%s\n", HELP_COLUMN - width, "", option->help);
}

void options_print_help(FILE *out) {
  fputs("Usage: memrun [FILE] [options]\n"
        "       memrun bench [FILE] [options]\n"
        "       memrun explain [FILE] [options]\n"
        "Runs an MLIR program, from standard input if FILE is '-' or absent.\n"
        "'bench' times a function or, without a FILE, a built-in suite of access patterns.\n"
        "'explain' shows its views, its accesses and what the optimiser did.\n",
        out);
  for (int i = 0; i < COUNT_OF(table); i++) {
    if (!table[i].name)
      fprintf(out, "\n%s:\n", table[i].help);
    else if (table[i].help)
      print_row(out, &table[i]);
  }
  fputs("\nMEMRUN_CACHE names the folder for compiled code, or is 'off'.\n"
        "MEMRUN_CACHE_BYTES bounds its size. MEMRUN_CPU names a lesser CPU to compile for.\n"
        "MEMRUN_EAGERNESS=N compiles and specialises as if compiling took N times less.\n"
        "Exit status: 0 ran, 1 invalid or unsupported program or input, 2 wrong usage,\n"
        "3 run-time fault, 4 output differs from the expected.\n",
        out);
}

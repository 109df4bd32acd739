// The helper's life, its failures, and the cache. Each test has folders of its own.
#include "tests/unit/jit_fixture.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static Arena arena;
static char root[] = "/tmp/memrun-test-XXXXXX";

static const char *path_of(const char *name) {
  return arena_format(&arena, "%s/%s", root, name);
}

static void make_folders(void) {
  cr_assert(mkdtemp(root));
  mkdir(path_of("temporary"), 0700);
  mkdir(path_of("tools"), 0700);
  setenv("TMPDIR", path_of("temporary"), true);
  setenv("MEMRUN_CACHE", path_of("cache"), true);
  // Any process that outlives its parent becomes a child of the test, where it can be seen.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static int remove_one(const char *path, const struct stat *file, int kind, struct FTW *place) {
  (void)file, (void)kind, (void)place;
  return remove(path);
}

static void remove_folders(void) {
  nftw(root, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

TestSuite(jit_helper, .init = make_folders, .fini = remove_folders);
TestSuite(jit_cache, .init = make_folders, .fini = remove_folders);

static int count_matches(const char *pattern) {
  glob_t matches;
  int count = glob(pattern, 0, NULL, &matches) == 0 ? (int)matches.gl_pathc : 0;
  globfree(&matches);
  return count;
}

static void assert_nothing_is_left(void) {
  cr_assert(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD, "a process is left");
  cr_assert_eq(count_matches(path_of("temporary/*")), 0, "a temporary file is left");
}

static void write_file(const char *path, const char *text, mode_t mode) {
  int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
  cr_assert_eq(write(file, text, strlen(text)), (ssize_t)strlen(text));
  close(file);
}

static void replace_assembler(const char *script) {
  write_file(path_of("tools/as"), arena_format(&arena, "#!/bin/sh\n%s\n", script), 0700);
  setenv("PATH", arena_format(&arena, "%s:%s", path_of("tools"), getenv("PATH")), true);
}

// Starts a compile that will never end, and waits until it is well under way.
static JitJob *start_endless(void) {
  replace_assembler(arena_format(&arena, ": > %s; sleep 1000", path_of("started")));
  JitJob *job = start(unit_storing(1), options_for("host"));
  while (access(path_of("started"), F_OK) != 0)
    cr_assert_not(jit_wait(job, 5));
  return job;
}

// Compiles and runs a unit, and tells whether it came from the cache.
static bool run_with(int number, JitOptions options) {
  JitCode *code = finish(start(unit_storing(number), options));
  cr_assert_eq(stored_by(code), number);
  bool was_cached = jit_was_cached(code);
  jit_unload(code);
  return was_cached;
}

static bool run(int number) {
  return run_with(number, options_for("host"));
}

static void assert_fails(const char *text, const char *reason) {
  JitError error;
  cr_assert_null(jit_finish(start(text, options_for("host")), &error));
  cr_assert(strstr(error.message, reason), "%s", error.message);
  assert_nothing_is_left();
}

// ---- The helper

Test(jit_helper, a_compile_leaves_nothing_behind) {
  int descriptors = count_matches("/proc/self/fd/*");
  run(1);
  assert_nothing_is_left();
  cr_assert_eq(count_matches("/proc/self/fd/*"), descriptors);
}

Test(jit_helper, units_that_are_loaded_at_once_stay_apart) {
  JitJob *jobs[] = {start(unit_storing(1), options_for("host")),
                    start(unit_storing(2), options_for("host"))};
  JitCode *first = finish(jobs[0]), *second = finish(jobs[1]);
  cr_assert_eq(stored_by(first), 1);
  cr_assert_eq(stored_by(second), 2);
  cr_assert_null(jit_function(first, 1));
  jit_unload(first);
  jit_unload(second);
}

static void *run_on_thread(void *number) {
  run((int)(intptr_t)number);
  return NULL;
}

Test(jit_helper, threads_compile_side_by_side) {
  pthread_t threads[6];
  for (int i = 0; i < COUNT_OF(threads); i++)
    pthread_create(&threads[i], NULL, run_on_thread, (void *)(intptr_t)(i / 2));
  for (int i = 0; i < COUNT_OF(threads); i++)
    pthread_join(threads[i], NULL);
  cr_assert_eq(count_matches(path_of("cache/*/*")), COUNT_OF(threads) / 2);
  assert_nothing_is_left();
}

Test(jit_helper, the_host_may_ignore_its_children) {
  signal(SIGCHLD, SIG_IGN);
  run(1);
  assert_nothing_is_left();
}

Test(jit_helper, the_hosts_descriptors_do_not_reach_it) {
  cr_assert_eq(dup2(STDERR_FILENO, 77), 77);
  replace_assembler("test -e /dev/fd/77 && echo open || echo closed; exit 1");
  assert_fails(unit_storing(1), "closed");
}

Test(jit_helper, a_malformed_unit_is_an_error) {
  assert_fails("core.func @f() {\n  core.nonsense\n}\n", "<unit>:2:3: error");
}

Test(jit_helper, a_missing_assembler_is_named) {
  setenv("PATH", path_of("tools"), true);
  assert_fails(unit_storing(1), "cannot run 'as'");
}

Test(jit_helper, a_failing_tool_is_quoted) {
  replace_assembler("echo 'No space left on device' >&2; exit 1");
  assert_fails(unit_storing(1), "No space left on device");
}

Test(jit_helper, a_crash_of_the_compiler_is_an_error) {
  replace_assembler("kill -KILL $PPID");
  assert_fails(unit_storing(1), "the compiler died: Killed");
}

Test(jit_helper, cancelling_stops_the_tools) {
  jit_cancel(start_endless());
  assert_nothing_is_left();
}

Test(jit_helper, it_tidies_up_after_a_host_that_was_killed) {
  pid_t host = fork();
  if (host == 0) {
    start_endless();
    raise(SIGKILL);
  }
  while (wait(NULL) > 0)
    continue;
  cr_assert_eq(access(path_of("started"), F_OK), 0);
  assert_nothing_is_left();
}

Test(jit_helper, it_writes_each_format) {
  static const struct {
    JitFormat format;
    const char *start;
  } formats[] = {{JIT_GIMPLE, "\n;; Function kernel0"},
                 {JIT_ASSEMBLY, "\t."},
                 {JIT_STANDALONE, "\t."},
                 {JIT_SHARED, "\177ELF"}};
  JitOptions options = options_for("portable");
  options.symbol_prefix = "kernel";
  const char *text = unit_storing(1);
  for (int i = 0; i < COUNT_OF(formats); i++) {
    JitOutput output;
    JitError error;
    cr_assert(jit_emit(text, strlen(text), &options, formats[i].format, &output, &error), "%s",
              error.message);
    cr_assert_eq(strncmp(output.bytes, formats[i].start, strlen(formats[i].start)), 0);
    cr_assert(memmem(output.bytes, output.length, "kernel0", strlen("kernel0")));
    free(output.bytes);
  }
}

Test(jit_helper, a_prefix_must_be_an_identifier) {
  JitOptions options = options_for("host");
  options.symbol_prefix = "a\n.byte 0";
  JitError error;
  cr_assert_null(jit_start("", 0, &options, &error));
  cr_assert(strstr(error.message, "identifier"));
}

// ---- The cache

static const char *only_entry(void) {
  glob_t matches;
  cr_assert_eq(glob(path_of("cache/*/*"), 0, NULL, &matches), 0);
  cr_assert_eq(matches.gl_pathc, 1);
  const char *path = arena_format(&arena, "%s", matches.gl_pathv[0]);
  globfree(&matches);
  return path;
}

Test(jit_cache, a_hit_needs_no_tools) {
  cr_assert_not(run(1));
  setenv("PATH", path_of("tools"), true);
  cr_assert(run(1));
}

Test(jit_cache, the_text_the_level_and_the_target_are_in_the_key) {
  JitOptions options = options_for("portable");
  cr_assert_not(run_with(1, options));
  cr_assert_not(run_with(2, options));
  options.level = 1;
  cr_assert_not(run_with(1, options));
  if (target_find("x86-64", &options.target))
    cr_assert_not(run_with(1, options));
}

Test(jit_cache, a_damaged_entry_is_rebuilt) {
  run(1);
  int file = open(only_entry(), O_WRONLY);
  cr_assert_eq(pwrite(file, "damage", 6, 700), 6);
  close(file);
  cr_assert_not(run(1));
  cr_assert_eq(truncate(only_entry(), 100), 0);
  cr_assert_not(run(1));
  cr_assert(run(1));
}

Test(jit_cache, an_entry_under_another_name_is_not_run) {
  run(1);
  rename(only_entry(), path_of("first"));
  run(2);
  rename(path_of("first"), only_entry());
  cr_assert_not(run(2));
}

Test(jit_cache, a_folder_that_others_can_write_is_not_trusted) {
  run(1);
  chmod(path_of("cache"), 0777);
  cr_assert_not(run(1));
  JitCacheUsage usage;
  jit_cache_usage(&usage);
  cr_assert_str_empty(usage.folder);
}

Test(jit_cache, it_is_private_and_under_the_cache_home) {
  unsetenv("MEMRUN_CACHE");
  setenv("XDG_CACHE_HOME", path_of("deep/home"), true);
  umask(0);
  run(1);
  struct stat folder;
  cr_assert_eq(stat(path_of("deep/home/memrun"), &folder), 0);
  cr_assert_eq(folder.st_mode & 0777, 0700);
  cr_assert(run(1));
}

Test(jit_cache, having_nowhere_to_write_only_loses_the_caching) {
  unsetenv("HOME");
  unsetenv("XDG_CACHE_HOME");
  const char *places[] = {"off", "", "/dev/null/cache"};
  for (int i = 0; i < COUNT_OF(places); i++) {
    setenv("MEMRUN_CACHE", places[i], true);
    cr_assert_not(run(1) || run(1));
  }
}

Test(jit_cache, the_oldest_entries_make_room) {
  run(1);
  const char *entry = only_entry();
  struct stat file;
  stat(entry, &file);
  // Two neighbours take its place, in a folder that has room for two and a half.
  const char *neighbours[2];
  for (int i = 0; i < 2; i++) {
    neighbours[i] = arena_format(&arena, "%s.draft%d", entry, -i);
    write_file(neighbours[i], arena_format(&arena, "%*s", (int)file.st_size, ""), 0600);
    utimensat(AT_FDCWD, neighbours[i], (struct timespec[]){{1000 + i}, {1000 + i}}, 0);
  }
  unlink(entry);
  setenv("MEMRUN_CACHE_BYTES", arena_format(&arena, "%ld", (long)file.st_size * 40), true);
  run(1);
  cr_assert_neq(access(neighbours[0], F_OK), 0);
  cr_assert_eq(access(neighbours[1], F_OK), 0);
  cr_assert(run(1));
}

Test(jit_cache, clearing_removes_only_entries) {
  run(1);
  const char *stranger = arena_format(&arena, "%s.txt", only_entry());
  write_file(stranger, "mine", 0600);
  JitCacheUsage usage;
  jit_cache_usage(&usage);
  cr_assert(usage.entries == 1 && usage.bytes > 0);
  cr_assert(jit_cache_clear(&(JitError){0}));
  cr_assert_str_eq(only_entry(), stranger);
}

static int count_mappings(void) {
  FILE *maps = fopen("/proc/self/maps", "r");
  int count = 0;
  for (char line[PATH_MAX]; fgets(line, sizeof line, maps);)
    count += strstr(line, "memfd:memrun") != NULL;
  fclose(maps);
  return count;
}

Test(jit_cache, a_thousand_loads_do_not_grow_the_host) {
  for (int i = 0; i < 20; i++)
    run(1);
  size_t in_use = mallinfo2().uordblks;
  for (int i = 0; i < 1000; i++)
    run(1);
  cr_assert_lt(mallinfo2().uordblks, in_use + 8000);
  cr_assert_eq(count_mappings(), 0);
}

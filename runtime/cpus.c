// Counts the CPUs that the process may use. A container often sees every CPU of its host, and is
// held to a few by a quota; more threads than that would only take turns.
#include "runtime/runtime.h"

#include <limits.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CGROUPS "/sys/fs/cgroup"

// Reads up to two numbers from the start of a file. What is missing, or is `max`, reads as 0.
static void read_numbers(const char *mount, const char *group, const char *name, long numbers[2]) {
  char path[PATH_MAX], line[64] = "", *rest;
  bool fits = snprintf(path, sizeof path, "%s%s/%s", mount, group, name) < (int)sizeof path;
  FILE *file = fits ? fopen(path, "re") : NULL;
  if (file) {
    if (!fgets(line, sizeof line, file))
      *line = '\0';
    fclose(file);
  }
  numbers[0] = strtol(line, &rest, 10);
  numbers[1] = strtol(rest, NULL, 10);
}

static long quota_of_group(const char *group, bool unified) {
  long numbers[3]; // the time allowed in each period, and the period
  if (unified) {
    read_numbers(CGROUPS, group, "cpu.max", numbers);
  } else {
    read_numbers(CGROUPS "/cpu", group, "cpu.cfs_quota_us", numbers);
    read_numbers(CGROUPS "/cpu", group, "cpu.cfs_period_us", numbers + 1);
  }
  return numbers[0] > 0 && numbers[1] > 0 ? (numbers[0] - 1) / numbers[1] + 1 : INT_MAX;
}

// The tightest quota, in CPUs, of the groups that the process is in and of those above them.
static int read_quota(void) {
  long quota = INT_MAX;
  FILE *file = fopen("/proc/self/cgroup", "re");
  if (!file)
    return quota;
  char line[PATH_MAX];
  while (fgets(line, sizeof line, file)) {
    line[strcspn(line, "\n")] = '\0';
    bool unified = !strncmp(line, "0::", 3);
    char *group = strchr(line, '/');
    if (!group || !(unified || strstr(line, ":cpu,") || strstr(line, "cpu:")))
      continue;
    for (char *end = group + (group[1] ? strlen(group) : 0); end; end = strrchr(group, '/')) {
      *end = '\0';
      long allowed = quota_of_group(group, unified);
      quota = allowed < quota ? allowed : quota;
    }
  }
  fclose(file);
  return quota;
}

int runtime_available_cpus(void) {
  static atomic_int quota;
  if (!quota)
    quota = read_quota();
  cpu_set_t set;
  long cpus =
      sched_getaffinity(0, sizeof set, &set) ? sysconf(_SC_NPROCESSORS_ONLN) : CPU_COUNT(&set);
  return cpus < 1 ? 1 : cpus < quota ? cpus : quota;
}

// Names the targets, and finds the host's.
//
// The cpuid instruction traps in a virtual machine. The C library has run it already, while the
// process started, so features and cache sizes are read from there.
#include "jit/target.h"

#include "support/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __x86_64__
#include <sys/platform/x86.h>

// AVX-512 brings more registers and instructions. Vectors stay at 32 bytes, as in GCC and LLVM,
// since wider ones slow the clock of many CPUs.
static const Target targets[] = {
    {"portable", ISA_PORTABLE, {16, 16, false}},
    {"x86-64", ISA_X86_64, {16, 16, false}},
    {"x86-64-v2", ISA_X86_64_V2, {16, 16, false}},
    {"x86-64-v3", ISA_X86_64_V3, {32, 16, true, true}},
    {"x86-64-v4", ISA_X86_64_V4, {32, 32, true, true}},
};

const char *target_names(void) {
  return "host, portable, x86-64, x86-64-v2, x86-64-v3, x86-64-v4";
}

static InstructionSet host_instructions(void) {
  if (!(CPU_FEATURE_ACTIVE(CMPXCHG16B) && CPU_FEATURE_ACTIVE(LAHF64_SAHF64) &&
        CPU_FEATURE_ACTIVE(POPCNT) && CPU_FEATURE_ACTIVE(SSE3) && CPU_FEATURE_ACTIVE(SSSE3) &&
        CPU_FEATURE_ACTIVE(SSE4_1) && CPU_FEATURE_ACTIVE(SSE4_2)))
    return ISA_X86_64;
  if (!(CPU_FEATURE_ACTIVE(AVX) && CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI1) &&
        CPU_FEATURE_ACTIVE(BMI2) && CPU_FEATURE_ACTIVE(F16C) && CPU_FEATURE_ACTIVE(FMA) &&
        CPU_FEATURE_ACTIVE(LZCNT) && CPU_FEATURE_ACTIVE(MOVBE)))
    return ISA_X86_64_V2;
  if (!(CPU_FEATURE_ACTIVE(AVX512F) && CPU_FEATURE_ACTIVE(AVX512BW) &&
        CPU_FEATURE_ACTIVE(AVX512CD) && CPU_FEATURE_ACTIVE(AVX512DQ) &&
        CPU_FEATURE_ACTIVE(AVX512VL)))
    return ISA_X86_64_V3;
  return ISA_X86_64_V4;
}
#else
// The machine is AArch64's.
static const Target targets[] = {{"portable", ISA_PORTABLE, {16, 32, true}}};

const char *target_names(void) {
  return "host, portable";
}

static InstructionSet host_instructions(void) {
  return ISA_PORTABLE;
}
#endif

static int64_t cache_bytes(int name, int64_t typical) {
  long bytes = sysconf(name);
  return bytes > 0 ? bytes : typical;
}

// On some CPUs the C library gives the third level of the whole package, most of which a core
// cannot reach. The kernel knows better.
static int64_t shared_cache_bytes(int64_t typical) {
  FILE *file = fopen("/sys/devices/system/cpu/cpu0/cache/index3/size", "re");
  char text[32];
  int64_t kibibytes = file && fgets(text, sizeof text, file) ? strtoll(text, NULL, 10) : 0;
  if (file)
    fclose(file);
  return kibibytes > 0 ? kibibytes << 10 : typical;
}

bool target_find(const char *name, Target *target) {
  if (!name)
    name = getenv("MEMRUN_CPU");
  if (!name || !*name || strcmp(name, "host") == 0)
    name = targets[host_instructions()].name;

  for (int i = 0; i < COUNT_OF(targets); i++) {
    if (strcmp(name, targets[i].name) != 0)
      continue;
    *target = targets[i];
    target->machine.cache_bytes[0] = cache_bytes(_SC_LEVEL1_DCACHE_SIZE, 32 << 10);
    target->machine.cache_bytes[1] = cache_bytes(_SC_LEVEL2_CACHE_SIZE, 512 << 10);
    target->machine.cache_bytes[2] = shared_cache_bytes(8 << 20);
    return true;
  }
  return false;
}

bool target_runs_here(const Target *target) {
  return target->instructions <= host_instructions();
}

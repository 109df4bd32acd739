// Finds the helper, runs it, and reads its reply.
#pragma once

#include "jit/protocol.h"

#include <limits.h>
#include <sys/types.h>

enum { MAX_PREFIX_BYTES = 256 };

// A command line, less the unit. Everything that decides the helper's output is in it.
typedef struct {
  char path[PATH_MAX];
  char prefix[MAX_PREFIX_BYTES];
  char threads[16];
  Machine machine;                           // which the helper finds for itself
  const char *arguments[ARGUMENT_COUNT + 1]; // which point into this struct
} Command;

bool command_prepare(Command *command, const JitOptions *options, JitFormat format,
                     JitError *error);

typedef struct {
  pid_t id;
  int socket;
} Process;

// A process that started ends in exactly one `process_finish` or `process_cancel`.
bool process_start(Process *process, const Command *command, const char *text, size_t length,
                   JitError *error);
bool process_wait(const Process *process, int milliseconds);
bool process_finish(Process *process, JitOutput *output, JitError *error);
void process_cancel(Process *process);

// What a report does differently on a terminal.
#pragma once

#include "engine/engine.h"

typedef enum { PLAIN, BOLD, FAINT, RED, GREEN, YELLOW, BLUE } Style;

// What switches standard output to a style: nothing, off a terminal or under NO_COLOR.
const char *style(Style wanted);
// `text` in a style, and then back to plain.
const char *styled(Arena *arena, Style wanted, const char *text);

// A bar on standard error, if that is a terminal. It goes away when `done` reaches `total`.
void show_progress(int done, int total, const char *label);

// Does `work` with standard output discarded, so that a program's printing stays out of its report.
memrun_error *silently(memrun_error *(*work)(void *state), void *state);

// The process that a program runs in. The library leaves all this to its host.
#pragma once

// Runs `work` on a stack that is deep enough for any sane recursion, and returns its status. A
// crash in it is reported as a fault, and a closed pipe as an error; both end the process.
int run_sheltered(int (*work)(void *state), void *state);

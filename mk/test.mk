# `make test` runs the unit tests, the programs under each engine, and every tests/*_test.py.
#
# A script finds the command in $MEMRUN. Another fragment that builds something for a script adds
# it as a prerequisite of `test-scripts`.

# Debian's NumPy is for Debian's Python, which need not be the first on the PATH.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
RUN_PROGRAMS = $(PYTHON) tests/run_programs.py --memrun $(BUILD)/memrun

.PHONY: test test-units test-programs test-scripts
test: test-units test-programs test-scripts

test-units test-scripts: export MEMRUN_CACHE = $(abspath $(BUILD))/test-cache
test-units test-scripts: export MEMRUN = $(abspath $(BUILD))/memrun

test-units: all $(BUILD)/unit-tests
	$(BUILD)/unit-tests

test-programs: all
	$(RUN_PROGRAMS)
	$(RUN_PROGRAMS) --flags=--engine=jit
	$(RUN_PROGRAMS) --flags=--engine=interpret

test-scripts: all
	@set -e; for script in $(sort $(wildcard tests/*_test.py)); do \
	  echo $$script; $(PYTHON) $$script; done

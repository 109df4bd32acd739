# `make coverage` runs the tests on an instrumented build, and fails if they reach less than 90% of
# the lines of src, jit and runtime. COVERAGE_ALSO is a command to run as well; it finds the
# instrumented memrun in $MEMRUN. The helper ends in _exit, which would not write its counts.

COVERED := $(BUILD)/coverage

.PHONY: coverage
coverage:
	@scripts/install-packages gcovr
	@[ ! -d $(COVERED) ] || find $(COVERED) -name '*.gcda' -delete
	$(MAKE) BUILD=$(COVERED) CFLAGS='-O0 --coverage -D_exit=exit' ARCHIVE_LIBRARIES=-lgcov test
	$(if $(COVERAGE_ALSO),MEMRUN=$(abspath $(COVERED))/memrun sh -c $(call shell_quote,$(COVERAGE_ALSO)))
	gcovr $(COVERED)/objects --filter src/ --filter jit/ --filter runtime/ --fail-under-line 90 \
	  --gcov-ignore-parse-errors

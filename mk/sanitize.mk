# `make test-threads` runs a host that calls from many threads at once. `make test-sanitized` runs
# it under ThreadSanitizer, and also the unit tests, the programs and the tests of the command's data
# under AddressSanitizer and UBSan.

$(BUILD)/many-threads: tests/threads/many_threads.c $(INTERNALS)
	$(COMPILE) $(LDFLAGS) $^ $(LIBRARIES) -o $@

.PHONY: test-data test-threads test-sanitized
test: test-threads

test-threads: $(HELPER) $(BUILD)/many-threads
	MEMRUN_CACHE=off $(BUILD)/many-threads

test-data: all
	MEMRUN=$(BUILD)/memrun $(PYTHON) tests/data_test.py
	MEMRUN=$(BUILD)/memrun $(PYTHON) tests/npy_test.py

SANITIZED_LEVEL ?= -O1
sanitized = BUILD=$(BUILD)/$(1) \
  CFLAGS='$(SANITIZED_LEVEL) -g -fno-sanitize-recover=all -fsanitize=$(2)'

# Some tests ask for more memory than there is. A report must not pass for an expected exit status.
test-sanitized: export ASAN_OPTIONS = allocator_may_return_null=1:exitcode=99
test-sanitized: export UBSAN_OPTIONS = print_stacktrace=1:exitcode=99
test-programs: export LSAN_OPTIONS = \
  suppressions="$(CURDIR)/tests/programs/leaks.supp":print_suppressions=0

test-sanitized:
	$(MAKE) $(call sanitized,thread,thread) test-threads
	$(MAKE) $(call sanitized,address,address -fsanitize=undefined) test-threads test-units \
	  test-programs test-data

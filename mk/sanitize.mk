# `make test-threads` runs a host that calls from many threads at once. `make test-sanitized` runs
# it under ThreadSanitizer, and the unit tests under AddressSanitizer and UBSan.

$(BUILD)/many-threads: tests/threads/many_threads.c $(INTERNALS)
	$(COMPILE) $(LDFLAGS) $^ $(LIBRARIES) -o $@

.PHONY: test-threads test-sanitized
test: test-threads

test-threads: $(HELPER) $(BUILD)/many-threads
	MEMRUN_CACHE=off $(BUILD)/many-threads

sanitized = BUILD=$(BUILD)/$(1) CFLAGS='-O1 -g -fno-sanitize-recover=all -fsanitize=$(2)'

test-sanitized:
	$(MAKE) $(call sanitized,thread,thread) test-threads
	$(MAKE) $(call sanitized,address,address -fsanitize=undefined) test-threads test-units

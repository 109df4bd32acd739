# The host that tests/rough_test.py puts through hardships, and `make scaling`, which shows that
# time and memory grow in step with a program's size.

$(BUILD)/hardships: tests/hosts/hardships.c $(INTERNALS)
	$(COMPILE) -fno-builtin $(LDFLAGS) $^ $(LIBRARIES) -o $@

test-scripts: $(BUILD)/hardships

.PHONY: scaling
scaling: all
	@scripts/install-packages time
	$(PYTHON) bench/scaling.py --memrun $(BUILD)/memrun

# `make demo` builds memrun and runs the program that the README opens with.

.PHONY: demo
demo: all
	$(BUILD)/memrun examples/window.mlir

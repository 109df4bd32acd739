# `make deps` installs whatever a Debian machine lacks to build and test memrun.

PACKAGES := gcc g++ libc6-dev binutils pkg-config libffi-dev libcriterion-dev libisl-dev \
  libxxhash-dev libdlpack-dev libjansson-dev python3 python3-numpy

# libgccjit's header is installed in its own GCC's folder, so the versions must agree. The shell
# asks for the version, and only once the first line has seen to it that there is a GCC.
.PHONY: deps
deps:
	@scripts/install-packages $(PACKAGES)
	@scripts/install-packages libgccjit-$$(gcc -dumpversion | cut -d. -f1)-dev

# In `make -j deps test`, nothing is compiled until the packages are there.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))
$(call objects,$(ALL_SOURCES)): | $(AFTER_DEPS)

# `make install` and `make uninstall` take PREFIX, DESTDIR and LIBDIR. `make dist` leaves a tarball
# of the sources in $(BUILD).

LIBDIR ?= $(PREFIX)/lib

# What is installed, as lists of built or source files for each folder. A new file needs only to be
# added here. The helper's folder is fixed, since the command and the library look for it there.
FOLDERS := command helper headers libraries pkgconfig manual completion
command.folder = $(PREFIX)/bin
command.files = $(BUILD)/memrun
helper.folder = $(PREFIX)/libexec/memrun
helper.files = $(HELPER)
headers.folder = $(PREFIX)/include
headers.files = $(wildcard include/*.h)
libraries.folder = $(LIBDIR)
libraries.files = $(call library_files,memrun) $(call library_files,memrun-runtime)
pkgconfig.folder = $(LIBDIR)/pkgconfig
pkgconfig.files = $(patsubst packaging/%.in,$(BUILD)/%,$(wildcard packaging/*.pc.in))
manual.folder = $(PREFIX)/share/man/man1
manual.files = $(BUILD)/memrun.1
completion.folder = $(PREFIX)/share/bash-completion/completions
completion.files = packaging/completion/memrun

destination = $(call shell_quote,$(DESTDIR)$($(1).folder))

define install_folder
install -d $(call destination,$(1))
@scripts/install-files $(call destination,$(1)) $($(1).files)

endef

define uninstall_folder
rm -f $(foreach file,$($(1).files),$(call destination,$(1))/$(notdir $(file)))

endef

.PHONY: install uninstall dist
install: all $(pkgconfig.files) $(manual.files)
	$(foreach folder,$(FOLDERS),$(call install_folder,$(folder)))

uninstall:
	$(foreach folder,$(FOLDERS),$(call uninstall_folder,$(folder)))
	[ ! -d $(call destination,helper) ] || rmdir --ignore-fail-on-non-empty $(call destination,helper)

# pkg-config splits words as a shell does, so whatever is special in a path gets a backslash.
$(BUILD)/%.pc: packaging/%.pc.in FORCE
	@mkdir -p $(@D)
	@{ printf '%s\n' $(call shell_quote,prefix=$(PREFIX)) $(call shell_quote,libdir=$(LIBDIR)) | \
	  sed 's/[ "\\#'\'']/\\&/g'; \
	  sed 's/@VERSION@/$(VERSION)/; s/@LIBRARIES@/$(memrun.libraries)/' $<; } > $@.new
	@$(replace_if_changed)

$(BUILD)/memrun.1: packaging/memrun.1.in packaging/manual.awk $(BUILD)/memrun
	$(BUILD)/memrun --help | awk -v version=$(VERSION) -f packaging/manual.awk - $< > $@.new
	@mv $@.new $@

DISTRIBUTED = $(wildcard Makefile *.md LICENSE* .ci .clang-* .gitattributes .gitignore bench docs \
  examples include jit mk packaging runtime scripts src tests)

dist:
	@mkdir -p $(BUILD)
	tar --create --gzip --file $(BUILD)/memrun-$(VERSION).tar.gz --sort=name --owner=0 --group=0 \
	  --numeric-owner --exclude=__pycache__ --transform 's,^,memrun-$(VERSION)/,S' $(DISTRIBUTED)

# The scripts of `make test` build hosts against a staged install. PREFIX stays as it is, so nothing
# has to be built again for it. `make test-install` starts from the sources, and takes longer.
STAGE := $(abspath $(BUILD))/stage

.PHONY: stage test-install
test-scripts: stage
test-scripts: export MEMRUN_STAGE = $(STAGE)

stage: all
	@rm -rf $(call shell_quote,$(STAGE))
	@$(MAKE) --silent --no-print-directory install DESTDIR=$(call shell_quote,$(STAGE))

test-install: dist
	$(PYTHON) tests/install/from_sources.py $(BUILD)/memrun-$(VERSION).tar.gz

# make            builds the program and both libraries under $(BUILD)
# make mpi        builds $(BUILD)/wythoff-mpi, the only part that needs MPI
# make check      runs the library's and the commands' tests; scripts/test runs everything
# make install    installs under $(DESTDIR)$(PREFIX); `make uninstall` undoes it
# make dist       packs the source into $(BUILD)/wythoff-VERSION.tar.gz
#
# `make OPENMP=` builds without threads. After changing flags, `make clean` or name another BUILD.
# This is for GNU make, and GCC 16 or clang 22. docs/library.md has the settings for macOS and FreeBSD.

BUILD   ?= build
CFLAGS  ?= -O2 -g
OPENMP  ?= -fopenmp
OBJCOPY ?= objcopy
MPICC   ?= mpicc
TAR     ?= tar

# The system that the compiler builds for, which need not be this one.
MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null)
MACOS   := $(findstring darwin,$(MACHINE))$(findstring macos,$(MACHINE))
FREEBSD := $(findstring freebsd,$(MACHINE))

PREFIX     ?= /usr/local
BINDIR     ?= $(PREFIX)/bin
LIBDIR     ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR    ?= $(PREFIX)/share
MANDIR     ?= $(DATADIR)/man
PCDIR      ?= $(if $(FREEBSD),$(PREFIX)/libdata,$(LIBDIR))/pkgconfig

ifneq ($(MACOS),)
SHARED       := libwythoff.dylib
SONAME       := libwythoff.0.dylib
SHARED_FLAGS  = -dynamiclib -Wl,-install_name,"$(LIBDIR)/$(SONAME)"
# Apple's linker makes hidden names local when it merges objects.
LOCALIZE     := true
else
SHARED       := libwythoff.so
SONAME       := libwythoff.so.0
# dlclose must not unload OpenMP's runtime from under its idle threads.
STAY_LOADED  := -Wl,-z,nodelete
SHARED_FLAGS  = -shared -Wl,-soname,$(SONAME) $(STAY_LOADED)
LOCALIZE      = $(OBJCOPY) --localize-hidden
endif

# These macros reveal POSIX and flock on Linux. The BSDs show everything unless one of them is set.
FEATURES := $(if $(MACOS)$(FREEBSD),,-D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64)

VERSION  := $(shell sed -n 's/.*WYTHOFF_VERSION "\(.*\)"/\1/p' src/wythoff.h)
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            $(if $(OPENMP),,-Wno-unknown-pragmas)
DIALECT  := -std=c23 $(FEATURES) -Isrc
COMPILE   = $(REQUIRE_CC)$(CC) $(DIALECT) $(WARNINGS) $(OPENMP) $(CPPFLAGS) $(CFLAGS) -MMD -MP
LINK      = $(CC) $(OPENMP) $(CFLAGS) $(LDFLAGS)

# Stops make at its first use of a compiler that is too old. A goal that compiles nothing never asks,
# so `sudo make install` works even if root has an older one. `make REQUIRE_CC=` tries any.
stop_if    = $(if $(1),$(error $(1)))
REQUIRE_CC = $(if $(findstring <$(CC)>,$(ASKED)),,$(eval ASKED += <$(CC)>)$(call stop_if,$(shell \
             . scripts/toolchain.sh && require_compiler $(CC))))

# Merges objects into one. Names can be made local only in machine code, so link-time optimisation
# must finish here: clang's does, and gcc's has to be told.
LTO        := $(filter -flto%,$(CC) $(CFLAGS))
FINISH_LTO := $(if $(LTO),$(shell $(CC) -flinker-output=nolto-rel -E -x c /dev/null >/dev/null 2>&1 \
                                  && echo -flinker-output=nolto-rel))
MERGE       = $(CC) -r -nostdlib \
              $(if $(LTO),-fPIC $(filter -flto% -fno-lto -O% -fuse-ld=%,$(CFLAGS) $(LDFLAGS)) $(FINISH_LTO))

# $(call under,FOLDER,PATTERN): the files that match, at any depth.
under         = $(sort $(foreach entry,$(wildcard $(1)/*),$(filter $(2),$(entry)) $(call under,$(entry),$(2))))
objects       = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
LIB_OBJECTS  := $(call objects,$(call under,src,%.c))
BASE_OBJECTS := $(call objects,$(call under,src/base,%.c))
TOOL_OBJECTS := $(call objects,$(call under,tools/wythoff,%.c))

# Each tests/library/test_*.c is a program; the folder's other files are what they share.
TEST_SOURCES  := $(wildcard tests/library/test_*.c)
TEST_PROGRAMS := $(TEST_SOURCES:%.c=$(BUILD)/%)
TEST_SUPPORT  := $(call objects,$(filter-out $(TEST_SOURCES),$(wildcard tests/library/*.c)))

.PHONY: all mpi test-programs check check-library check-commands install uninstall dist clean
.DELETE_ON_ERROR:
all: $(BUILD)/wythoff $(BUILD)/libwythoff.a $(BUILD)/$(SHARED)

$(BUILD)/obj/src/%.o: src/%.c
	@mkdir -p $(@D)
	$(COMPILE) -fPIC -fvisibility=hidden -c $< -o $@

$(BUILD)/obj/tools/%.o: tools/%.c
	@mkdir -p $(@D)
	$(COMPILE) -Itools/wythoff -c $< -o $@

# One object whose internal names are local, so the archive exports only what wythoff.h declares.
$(BUILD)/libwythoff.a: $(LIB_OBJECTS)
	$(MERGE) $^ -o $(BUILD)/obj/libwythoff.o
	$(LOCALIZE) $(BUILD)/obj/libwythoff.o
	rm -f $@
	$(AR) rcs $@ $(BUILD)/obj/libwythoff.o

$(BUILD)/$(SHARED): $(LIB_OBJECTS)
	$(LINK) $(SHARED_FLAGS) $^ -lz $(LDLIBS) -o $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

# Linking the archive keeps the command line to the public header and base/.
$(BUILD)/wythoff: $(TOOL_OBJECTS) $(BASE_OBJECTS) $(BUILD)/libwythoff.a
	$(LINK) $^ -lgmp -lpng -lz -lm $(LDLIBS) -o $@

-include tools/page/page.mk

mpi: $(BUILD)/wythoff-mpi

MPI_OBJECTS := $(call objects,$(call under,tools/wythoff-mpi,%.c))
$(MPI_OBJECTS) $(BUILD)/wythoff-mpi: private override CC = $(MPICC)

# As the archive's object, but it also exports what src/internal.h declares.
$(BUILD)/obj/libwythoff-ranks.o: $(LIB_OBJECTS)
	$(MERGE) $^ -o $@
	$(OBJCOPY) --wildcard -G 'wythoff_*' $(patsubst %,-G ranks_%,generate solve may_verify verify) $@

$(BUILD)/wythoff-mpi: $(filter-out %/cli/engine.o,$(TOOL_OBJECTS)) $(MPI_OBJECTS) $(BASE_OBJECTS) \
                      $(BUILD)/obj/libwythoff-ranks.o
	$(LINK) $^ -lgmp -lpng -lz -lm $(LDLIBS) -o $@

$(BUILD)/obj/tests/%.o: tests/%.c
	@mkdir -p $(@D)
	$(COMPILE) -Itools/wythoff -c $< -o $@

# The objects, not the archive, so that a test can reach the library's internals.
$(TEST_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(TEST_SUPPORT) $(LIB_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) $^ -pthread -lcmocka -lgmp -lz $(LDLIBS) -o $@

test-programs: $(TEST_PROGRAMS)

-include tests/fuzz/fuzz.mk tests/faults/faults.mk

check: check-library check-commands

check-library: $(TEST_PROGRAMS)
	@failed=0; for program in $^; do $$program || failed=1; done; exit $$failed

check-commands: $(BUILD)/wythoff
	WYTHOFF=$< bats $(BATSFLAGS) tests/commands

# `make tidy/src/store/reader.c` runs clang-tidy on that file, with clang's own warnings. The analyzer
# explores about a tenth of its usual paths in each function, or it would take most of the tests' time.
# It doesn't know C23's va_start, so it is shown the older one.
tidy/%: %
	@. scripts/toolchain.sh && $$CLANG_TIDY --quiet $< -- $(DIALECT) $(WARNINGS) -Werror \
	    -Itools/wythoff $(OPENMP) $(CPPFLAGS) \
	    -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=22000 \
	    '-D__builtin_c23_va_start(list,...)=__builtin_va_start(list,0)'
tidy/tests/%: override CPPFLAGS += -D_GNU_SOURCE -Itests/packaging/toy/src
tidy/tests/packaging/zlib_with_memory.c: WARNINGS += -Wno-pedantic # which bars the use of dlsym
tidy/tools/wythoff-mpi/%: override CPPFLAGS += $(addprefix -isystem,$(shell $(MPICC) --showme:incdirs))

install: all
	install -d "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(INCLUDEDIR)" "$(DESTDIR)$(LIBDIR)" \
	    "$(DESTDIR)$(PCDIR)" "$(DESTDIR)$(MANDIR)/man1" "$(DESTDIR)$(DATADIR)/wythoff"
	install -m 755 $(BUILD)/wythoff "$(DESTDIR)$(BINDIR)"
	install -m 644 src/wythoff.h "$(DESTDIR)$(INCLUDEDIR)"
	install -m 644 $(BUILD)/libwythoff.a $(BUILD)/$(SONAME) "$(DESTDIR)$(LIBDIR)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/$(SHARED)"
	install -m 644 docs/wythoff.1 "$(DESTDIR)$(MANDIR)/man1"
	install -m 644 tables/*.wt[bp] "$(DESTDIR)$(DATADIR)/wythoff"
	sed -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' -e 's|@VERSION@|$(VERSION)|' \
	    -e 's|@PRIVATE@|$(OPENMP) $(LDLIBS) $(STAY_LOADED)|' \
	    scripts/wythoff.pc.in >"$(DESTDIR)$(PCDIR)/wythoff.pc"
	chmod 644 "$(DESTDIR)$(PCDIR)/wythoff.pc"

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/wythoff" "$(DESTDIR)$(INCLUDEDIR)/wythoff.h" \
	    "$(DESTDIR)$(MANDIR)/man1/wythoff.1" "$(DESTDIR)$(PCDIR)/wythoff.pc" \
	    $(patsubst %,"$(DESTDIR)$(LIBDIR)/%",libwythoff.a $(SHARED) $(SONAME)) \
	    $(patsubst tables/%,"$(DESTDIR)$(DATADIR)/wythoff/%",$(wildcard tables/*.wt[bp]))
	-rmdir "$(DESTDIR)$(DATADIR)/wythoff"

# By folder rather than through git, so that an unpacked release can pack itself again.
dist:
	@mkdir -p $(BUILD)
	$(TAR) -czf $(BUILD)/wythoff-$(VERSION).tar.gz --transform 's|^|wythoff-$(VERSION)/|S' \
	    --sort=name --owner=0 --group=0 --exclude=node_modules --exclude=__pycache__ \
	    --exclude='*.egg-info' --exclude='*.so' --exclude=spares --exclude=_declarations.py \
	    Makefile $(wildcard *.md LICENSE*) .ci .clang-format .clang-tidy .flake8 .gitattributes .gitignore \
	    pyproject.toml setup.py MANIFEST.in docs scripts src tables tests tools

clean:
	rm -rf $(BUILD)

-include $(call under,$(BUILD)/obj,%.d)

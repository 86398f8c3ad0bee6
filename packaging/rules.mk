# Installing, and the archives for release. docs/players/install.md describes both.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*SENTE_VERSION "\(.*\)"/\1/p' base/version.h)

.PHONY: install uninstall dist dist-windows dist-linux dist-source test-windows test-install deps-wine
.PHONY: release-win32 release-win64 release-linux

# The scripts take these from the environment, so that a path may hold any character.
install uninstall: export INSTALL_PREFIX = $(PREFIX)
install uninstall: export INSTALL_DESTDIR = $(DESTDIR)

install: all ## the programs, the library, manual pages and shell completion, under DESTDIR and PREFIX
	@packaging/install $(BUILD)

uninstall: ## remove what `make install` put there
	@packaging/install --remove

# Every Windows build gets these.
ifeq ($(EXE),.exe)
# Windows gives the main thread, which searches, a quarter of the usual stack.
LIBS += -Wl,--stack,8388608
# GCC cannot align this stack for AVX (its bug 54412), so no instruction may rely on that.
TARGET_FLAGS := -Wa,-muse-unaligned-vector-move
ifneq ($(findstring i686,$(CC)),)
# The x87's extra precision would change the search, and threads start on a stack aligned to 4 bytes.
TARGET_FLAGS += -msse2 -mfpmath=sse -mstackrealign
LIBS += -Wl,--large-address-aware
endif
COMPILE += $(TARGET_FLAGS)
LIBS += $(TARGET_FLAGS)

$(BRAIN) $(BOOK_BRAIN) $(SENTE): $(BUILD)/obj/packaging/version.o

$(BUILD)/obj/packaging/version.o: packaging/version.rc base/version.h
	@mkdir -p $(@D)
	$(shell $(CC) -dumpmachine)-windres -I. -DVERSION_NUMBERS=$$(echo $(VERSION) | tr . ,) $< $@
endif

RELEASE := $(BUILD)/release
RELEASE_CFLAGS ?= -O3
RELEASE_BUILD = $(MAKE) BUILD=$(RELEASE)/$(@:release-%=%) CFLAGS="$(RELEASE_CFLAGS)" LDFLAGS=-s

release-win32:
	+$(RELEASE_BUILD) CC=i686-w64-mingw32-gcc brain
release-win64:
	+$(RELEASE_BUILD) CC=x86_64-w64-mingw32-gcc all
release-linux:
	+$(RELEASE_BUILD) all library

dist: dist-windows dist-linux dist-python dist-npm $(if $(wildcard .git),dist-source) ## every archive for a release, in build/

dist-windows: release-win32 release-win64 ## sente-VERSION.zip for Gomocup managers, and sente-tools-VERSION.zip
	packaging/pack-windows $(RELEASE) $(BUILD) $(VERSION) $(SOURCES)

dist-linux: release-linux ## sente-VERSION-linux-MACHINE.tar.gz
	packaging/pack-linux $(RELEASE)/linux $(BUILD) $(VERSION)

dist-source: ## sente-VERSION-source.tar.gz, from the last commit
	@mkdir -p $(BUILD)
	git archive --prefix=sente-$(VERSION)/ --output=$(BUILD)/sente-$(VERSION)-source.tar.gz HEAD

test-windows: dist-windows $(BRAIN) ## under Wine: the ZIPs' programs play a match, and search as the native brain does
	tests/packaging/windows $(BUILD)/sente-$(VERSION).zip $(BUILD)/sente-tools-$(VERSION).zip $(BRAIN)

test-install: all ## install, use and uninstall in a temporary folder
	+tests/packaging/install $(BUILD)

deps-windows: deps-wine

deps-wine:
	@packaging/add-i386
	@scripts/install-packages zip unzip wine wine64 wine32:i386

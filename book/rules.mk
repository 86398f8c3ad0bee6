# The book needs SQLite and LZ4. The workbench and pbrain-sente-book link it; pbrain-sente and libsente do not.
PACKAGES += libsqlite3-dev liblz4-dev

# Debian builds neither for Windows or WebAssembly, so there they are compiled from its source packages.
SOURCES ?= build/sources
SOURCE_PACKAGES := dpkg-dev tcl
WINDOWS_PACKAGES += $(SOURCE_PACKAGES)

$(SOURCES)/LICENSE-LZ4: scripts/fetch-sources
	scripts/fetch-sources $(SOURCES)

# In a browser, web/book/vfs.c has the files. One tab at a time has the book, so it needs no write-ahead log.
ifeq ($(CC),emcc)
SOURCE_FLAGS := -Os -DSQLITE_OS_OTHER -DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_WAL -DSQLITE_OMIT_LOCALTIME \
                -DSQLITE_OMIT_JSON -DSQLITE_DEFAULT_MEMSTATUS=0 -DSQLITE_DEFAULT_CACHE_SIZE=-16384
else ifeq ($(EXE),.exe)
SOURCE_FLAGS = -O2 $(TARGET_FLAGS)
endif

ifdef SOURCE_FLAGS
BOOK_LIBRARIES := $(patsubst %,$(BUILD)/obj/sources/%.o,sqlite3 lz4 lz4hc lz4frame xxhash)

$(BOOK_LIBRARIES): $(BUILD)/obj/sources/%.o: $(SOURCES)/LICENSE-LZ4
	@mkdir -p $(@D)
	$(CC) $(SOURCE_FLAGS) -DSQLITE_OMIT_LOAD_EXTENSION -c $(SOURCES)/$*.c -o $@

$(BOOK): $(SOURCES)/LICENSE-LZ4
$(BOOK): COMPILE += -isystem $(SOURCES)
$(SENTE) $(BOOK_BRAIN): $(BOOK_LIBRARIES)
else
$(SENTE) $(BOOK_BRAIN) $(TESTS): LIBS += -lsqlite3 -llz4
$(BUILD)/tests/fuzz/fuzz_%: LIBS += -lsqlite3 -llz4
endif

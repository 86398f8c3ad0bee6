# What loading a user's evaluator asks of the build, and the example of one.

ifneq ($(EXE),.exe)
ifneq ($(filter -static%,$(filter-out -static-lib%,$(CFLAGS) $(LDFLAGS))),)
# A static glibc can load only libraries that were built against its very version.
COMPILE += -DSENTE_STATIC
else ifeq ($(shell uname -s),Linux)
# Part of libc since glibc 2.34.
LIBS += -ldl
endif
endif

# As a user's compiler finds the installed header.
LANGUAGE += -Iinclude

CFLAGS ?= -O2 -Wall -Wextra -Wpedantic
# MinGW has no `cc`. On Linux, `make CC=x86_64-w64-mingw32-gcc` builds for Windows.
ifeq ($(OS) $(origin CC),Windows_NT default)
CC := gcc
endif
IS_FOR_WINDOWS := $(or $(filter Windows_NT,$(OS)),$(findstring mingw,$(CC)))
# What the system calls a shared library.
EXTENSION := $(if $(IS_FOR_WINDOWS),dll,$(if $(filter Darwin,$(shell uname)),dylib,so))
# Otherwise a DLL would load only where MinGW's own DLLs are.
STATIC := $(if $(filter dll,$(EXTENSION)),-static)
# For `make wasm`, which needs clang, lld and wasi-libc. With the WASI SDK, set WASM_CC to its clang.
WASM_CC ?= clang --target=wasm32-wasi
# The bytes of stack. Only those that are used cost anything.
WASM_STACK ?= 33554432
# Not every system installs the compiler's own library with it, and few plugins need it.
WASM_BUILTINS = $(wildcard $(shell $(WASM_CC) -print-libgcc-file-name))

.PHONY: test wasm

# With -fexceptions, the host can always stop a carving that has used a bad direction.
lib{{snake_name}}.$(EXTENSION): {{snake_name}}.c mazehost_plugin.h
	$(CC) -std=c11 $(CFLAGS) -fexceptions -shared $(STATIC) -fPIC -o $@ $<

wasm: {{name}}.wasm

# With the stack first in memory, one that overflows traps and spoils nothing.
{{name}}.wasm: {{snake_name}}.c mazehost_wasm.c mazehost_plugin.h
	$(WASM_CC) -std=c11 $(CFLAGS) -mexec-model=reactor -nodefaultlibs -s -o $@ $(filter %.c,$^) \
		-Wl,--stack-first,-z,stack-size=$(WASM_STACK) -lc $(WASM_BUILTINS)

test: lib{{snake_name}}.$(EXTENSION)
	mazehost plugin check ./$<

CFLAGS ?= -O2 -Wall -Wextra -Wpedantic
# What the system calls a shared library.
EXTENSION := $(if $(filter Windows_NT,$(OS)),dll,$(if $(filter Darwin,$(shell uname)),dylib,so))
# For `make wasm`, which needs clang, lld and wasi-libc. With the WASI SDK, set WASM_CC to its clang.
WASM_CC ?= clang --target=wasm32-wasi
# The bytes of stack. Only those that are used cost anything.
WASM_STACK ?= 33554432
# Not every system installs the compiler's own library with it, and few plugins need it.
WASM_BUILTINS = $(wildcard $(shell $(WASM_CC) -print-libgcc-file-name))

.PHONY: test wasm

# With -fexceptions, the host can always stop a carving that has used a bad direction.
lib{{snake_name}}.$(EXTENSION): {{snake_name}}.c mazehost_plugin.h
	$(CC) -std=c11 $(CFLAGS) -fexceptions -shared -fPIC -o $@ $<

wasm: {{name}}.wasm

# With the stack first in memory, one that overflows traps and spoils nothing.
{{name}}.wasm: {{snake_name}}.c mazehost_wasm.c mazehost_plugin.h
	$(WASM_CC) -std=c11 $(CFLAGS) -mexec-model=reactor -nodefaultlibs -s -o $@ $(filter %.c,$^) \
		-Wl,--stack-first,-z,stack-size=$(WASM_STACK) -lc $(WASM_BUILTINS)

test: lib{{snake_name}}.$(EXTENSION)
	mazehost plugin check ./$<

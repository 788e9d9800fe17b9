CFLAGS ?= -O2 -Wall -Wextra -Wpedantic
# What the system calls a shared library.
EXTENSION := $(if $(filter Windows_NT,$(OS)),dll,$(if $(filter Darwin,$(shell uname)),dylib,so))

.PHONY: test

# With -fexceptions, the host can always stop a carving that has used a bad direction.
lib{{snake_name}}.$(EXTENSION): {{snake_name}}.c mazehost_plugin.h
	$(CC) -std=c11 $(CFLAGS) -fexceptions -shared -fPIC -o $@ $<

test: lib{{snake_name}}.$(EXTENSION)
	mazehost plugin check ./$<

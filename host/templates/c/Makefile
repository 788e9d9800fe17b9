CFLAGS ?= -O2 -Wall -Wextra -Wpedantic

.PHONY: test

lib{{snake_name}}.so: {{snake_name}}.c mazehost_plugin.h
	$(CC) -std=c11 $(CFLAGS) -shared -fPIC -o $@ $<

test: lib{{snake_name}}.so
	mazehost plugin check ./$<

TARGET := $(or $(CARGO_TARGET_DIR),target)
# What the system calls a shared library.
EXTENSION := $(if $(filter Windows_NT,$(OS)),dll,$(if $(filter Darwin,$(shell uname)),dylib,so))
PREFIX := $(if $(filter dll,$(EXTENSION)),,lib)

.PHONY: build test

build:
	cargo build --release
	install -m 755 $(TARGET)/release/$(PREFIX)maze_{{snake_name}}.$(EXTENSION) lib{{snake_name}}.$(EXTENSION)

test:
	cargo test

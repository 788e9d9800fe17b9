TARGET := $(or $(CARGO_TARGET_DIR),target)
BUILT := $(TARGET)/$(addsuffix /,$(CARGO_BUILD_TARGET))release
# What the system calls a shared library.
EXTENSION := $(if $(filter Windows_NT,$(OS)),dll,$(if $(filter Darwin,$(shell uname)),dylib,so))
PREFIX := $(if $(filter dll,$(EXTENSION)),,lib)
# For `make wasm`, which needs `rustup target add wasm32-unknown-unknown` first.
WASM_CARGO ?= cargo
# The bytes of stack. Only those that are used cost anything.
WASM_STACK ?= 33554432

.PHONY: build wasm test

build:
	cargo build --release
	install -m 755 $(BUILT)/$(PREFIX)maze_{{snake_name}}.$(EXTENSION) lib{{snake_name}}.$(EXTENSION)

wasm:
	$(WASM_CARGO) rustc --release --target wasm32-unknown-unknown --config profile.release.lto=true \
		--config profile.release.strip=true --config 'build.rustflags = ["-Ctarget-feature=+simd128"]' \
		-- -Clink-arg=-zstack-size=$(WASM_STACK)
	install -m 644 $(TARGET)/wasm32-unknown-unknown/release/maze_{{snake_name}}.wasm {{name}}.wasm

test:
	cargo test

TARGET := $(or $(CARGO_TARGET_DIR),target)

.PHONY: build test

build:
	cargo build --release
	install -m 755 $(TARGET)/release/libmaze_{{snake_name}}.so lib{{snake_name}}.so

test:
	cargo test

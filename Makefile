PREFIX ?= /usr/local
CARGO ?= cargo
DEBUGGER ?= rust-gdb --args
CHROMIUM ?= chromium
FUZZ_SECONDS ?= 180
PYTHON ?= python3
CONFIG ?= config.toml

ROOT := $(DESTDIR)$(patsubst ~%,$(HOME)%,$(PREFIX))
TARGET := $(or $(CARGO_TARGET_DIR),target)
MAZEHOST := $(TARGET)/release/mazehost
ALGORITHMS := $(patsubst plugins/%/Cargo.toml,%,$(wildcard plugins/*/Cargo.toml))
# What the system calls a shared library, with % for its name.
LIBRARY := $(if $(filter Windows_NT,$(OS)),%.dll,lib%.$(if $(filter Darwin,$(shell uname)),dylib,so))
LIBRARIES := $(patsubst %,$(LIBRARY),$(subst -,_,$(ALGORITHMS)))
FROZEN_ABI := host/tests/fixtures/abi-1.0 host/tests/fixtures/old-host
# The wheel needs Python and the engine a target of its own, so each is built only when asked for.
NATIVE := --workspace --exclude mazehost-python --exclude mazehost-engine
# Another toolchain's cargo, if this one lacks the target for WebAssembly.
WASM_CARGO ?= $(CARGO)
FIREFOX ?= firefox-esr
CLIPPY := $(CARGO) clippy --locked
# The limit of 2^30 cells keeps every index cast exact, `must_use` on each getter is noise, and
# `size` and `side` are both the right words.
PEDANTIC := -W clippy::pedantic $(addprefix -A clippy::,cast_possible_truncation cast_possible_wrap \
	cast_precision_loss cast_sign_loss must_use_candidate similar_names)

.PHONY: build run test test-unbundled test-install test-interop test-web test-python faulty site lint lint-strict lint-extras \
	lint-systems debug install clean bench bench-program bench-python gallery fuzz

build:
	$(CARGO) build --locked --release $(NATIVE) --exclude mazehost-test-plugins --bins --examples
	install -m 755 $(addprefix $(TARGET)/release/examples/,$(LIBRARIES)) plugins/

run: build
	$(MAZEHOST) $(CONFIG) $(ARGS)

test:
	$(CARGO) test --locked $(NATIVE)

test-unbundled: build
	scripts/test-unbundled.sh $(MAZEHOST)

test-install: build
	scripts/test-install.sh

test-interop:
	PYTHON=$(PYTHON) $(CARGO) test --locked $(NATIVE) --test program -- --ignored

web/node_modules: web/package-lock.json
	npm --prefix web ci
	touch $@

faulty:
	$(CARGO) build --locked --release --package mazehost-test-plugins --example faulty

test-python: build faulty
	PYTHON=$(PYTHON) scripts/test-python.sh $(TARGET)/release

# It needs `rustup target add wasm32-unknown-unknown` first.
site: build
	$(WASM_CARGO) build --locked --package mazehost-engine --profile engine --target wasm32-unknown-unknown
	mkdir -p $(TARGET)/site
	$(MAZEHOST) web --engine $(TARGET)/wasm32-unknown-unknown/engine/mazehost_engine.wasm -o $(TARGET)/site/index.html

test-web: site faulty web/node_modules
	MAZEHOST=$(abspath $(MAZEHOST)) FAULTY_PLUGIN=$(abspath $(TARGET))/release/examples/libfaulty.so \
		SITE=$(abspath $(TARGET))/site/index.html CHROMIUM=$$(command -v $(CHROMIUM)) FIREFOX=$$(command -v $(FIREFOX)) \
		npm --prefix web test

lint:
	$(CARGO) fmt --all --check
	$(CLIPPY) --workspace --all-targets --all-features -- -D warnings
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --locked --workspace --no-deps --all-features
	for features in "" bundled formats files; do \
		$(CLIPPY) --package mazehost --no-default-features --features "$$features" -- -D warnings || exit; \
	done

lint-strict: lint
	$(CLIPPY) --workspace --all-targets --all-features -- -D warnings $(PEDANTIC)

# Each target needs `rustup target add` first.
lint-systems:
	for system in aarch64-apple-darwin x86_64-pc-windows-msvc; do \
		$(CLIPPY) --target $$system --package mazehost --package mazehost-core --package mazehost-plugin-api \
			-- -D warnings || exit; \
	done
	$(CLIPPY) --target wasm32-unknown-unknown --package mazehost-core --package mazehost-engine -- -D warnings

# All that is not in the workspace.
lint-extras: web/node_modules
	for crate in $(FROZEN_ABI); do cp Cargo.lock $$crate/; done
	for crate in bench fuzz $(FROZEN_ABI); do \
		$(CARGO) fmt --check --manifest-path $$crate/Cargo.toml && \
		$(CARGO) clippy --manifest-path $$crate/Cargo.toml --target-dir $(TARGET)/extras -- -D warnings || exit; \
	done
	shellcheck .ci/run scripts/*.sh
	npm --prefix web run lint

debug:
	$(CARGO) build --locked $(NATIVE) --bins --examples
	$(DEBUGGER) $(TARGET)/debug/mazehost $(CONFIG) --in-process --plugins $(TARGET)/debug/examples $(ARGS)

install: build
	install -d "$(ROOT)/bin" "$(ROOT)/lib/mazehost/plugins" "$(ROOT)/share/man/man1" \
		"$(ROOT)/share/bash-completion/completions"
	install -m 755 $(MAZEHOST) "$(ROOT)/bin/"
	install -m 755 $(addprefix plugins/,$(LIBRARIES)) "$(ROOT)/lib/mazehost/plugins/"
	$(MAZEHOST) man > "$(ROOT)/share/man/man1/mazehost.1"
	$(MAZEHOST) completions bash > "$(ROOT)/share/bash-completion/completions/mazehost"

# Plugins that others dropped into plugins/ stay.
clean:
	$(CARGO) clean
	rm -f $(addprefix plugins/,$(LIBRARIES))

bench: bench-program bench-python

bench-python:
	PYTHON=$(PYTHON) scripts/python-env.sh $(TARGET)/python
	taskset -c 0 $(TARGET)/python/bin/python bench/python_peers.py

bench-program: build
	$(CARGO) run --locked --release --manifest-path bench/Cargo.toml --target-dir $(TARGET)/bench -- \
		$(MAZEHOST) plugins $(ARGS)

gallery: build
	scripts/gallery.sh $(MAZEHOST)

fuzz:
	scripts/fuzz.sh $(FUZZ_SECONDS)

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
# The built checkout that the benchmark runs beside this one.
EARLIER ?= $(TARGET)/release-1.1
ALGORITHMS := $(patsubst plugins/%/Cargo.toml,%,$(wildcard plugins/*/Cargo.toml))
# What the system calls a shared library, with % for its name.
LIBRARY := $(if $(filter Windows_NT,$(OS)),%.dll,lib%.$(if $(filter Darwin,$(shell uname)),dylib,so))
LIBRARIES := $(patsubst %,$(LIBRARY),$(subst -,_,$(ALGORITHMS)))
FROZEN_ABI := host/tests/fixtures/abi-1.0 host/tests/fixtures/old-host
# The wheel needs Python and the engine a target of its own, so each is built only when asked for.
NATIVE := --workspace --exclude mazehost-python --exclude mazehost-engine
# Another toolchain's cargo, if this one lacks the target for WebAssembly.
export WASM_CARGO ?= $(CARGO)
# The same for the target x86_64-pc-windows-gnu.
export WINDOWS_CARGO ?= $(CARGO)
FIREFOX ?= firefox-esr
ACTIONLINT ?= actionlint
DIST := $(TARGET)/dist
# Wine needs some fixed addresses, and with a random layout of memory it now and then fails to start.
FOR_WINE := setarch --addr-no-randomize
# Every test runs on one build. Cargo picks the features of a dependency from the packages that are named, so
# each command names the same ones. `make test` compiles nothing of the Python package, and needs no Python.
TESTED := --locked --workspace --exclude mazehost-engine
TEST_BUILD := $(abspath $(TARGET))/debug
ENGINE := $(TARGET)/wasm32-unknown-unknown/engine/mazehost_engine.wasm
WASM_BUILD := $(TARGET)/wasm32-unknown-unknown/wasm-plugin/examples
CLIPPY := $(CARGO) clippy --locked
# The limit of 2^30 cells keeps every index cast exact, `must_use` on each getter is noise, and
# `size` and `side` are both the right words.
PEDANTIC := -W clippy::pedantic $(addprefix -A clippy::,cast_possible_truncation cast_possible_wrap \
	cast_precision_loss cast_sign_loss must_use_candidate similar_names)

.PHONY: build run wasm site engine install dist checksums clean debug gallery freeze-api fuzz bench bench-program bench-python \
	test test-interop test-wasm test-python test-web test-build test-tools lint lint-strict lint-extras lint-wasm \
	lint-systems test-release test-unbundled test-install test-windows test-dist test-wheel

build:
	$(CARGO) build --locked --release $(NATIVE) --exclude mazehost-test-plugins --bins --examples
	install -m 755 $(addprefix $(TARGET)/release/examples/,$(LIBRARIES)) plugins/

run: build
	$(MAZEHOST) $(CONFIG) $(ARGS)

test:
	$(CARGO) test $(TESTED)

test-interop: web/node_modules
	PYTHON=$(PYTHON) $(CARGO) test $(TESTED) --test program -- --ignored --skip wasm_built::

# All that needs a compiler for WebAssembly: Rust's target, and clang with lld and wasi-libc.
test-wasm: wasm
	WASM_PLUGINS=$(abspath $(TARGET))/wasm $(CARGO) test $(TESTED) --test program -- --ignored wasm_built::

# The program and the plugins as `make test` builds them, and the Python package's library beside them.
test-build:
	$(CARGO) build $(TESTED) --profile test --lib --bins --examples

web/node_modules: web/package-lock.json
	npm --prefix web ci
	touch $@

$(TARGET)/test-env: python/requirements-test.txt
	PYTHON=$(PYTHON) scripts/python-env.sh $@ || { rm -rf $@; exit 1; }

test-tools: web/node_modules $(TARGET)/test-env

test-python: test-build $(TARGET)/test-env
	scripts/test-python.sh $(TARGET)/test-env $(TEST_BUILD)

# This and `engine` need `rustup target add wasm32-unknown-unknown` first. No shipped plugin recurses deeply,
# and a small stack is quick to clear for each maze. Vector instructions carve whole rows.
wasm:
	$(WASM_CARGO) build --locked --profile wasm-plugin --target wasm32-unknown-unknown --examples \
		$(addprefix --package mazehost-,$(ALGORITHMS)) \
		--config 'target.wasm32-unknown-unknown.rustflags = ["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=65536"]'
	mkdir -p $(TARGET)/wasm
	for name in $(ALGORITHMS); do cp $(WASM_BUILD)/$$(echo $$name | tr - _).wasm $(TARGET)/wasm/$$name.wasm || exit; done

# Unless it is told otherwise, the linker pads each address in the code to five bytes.
engine:
	$(WASM_CARGO) rustc --locked --package mazehost-engine --profile engine --target wasm32-unknown-unknown \
		-- -Clink-arg=--compress-relocations

site: build engine
	mkdir -p $(TARGET)/site
	$(MAZEHOST) web --engine $(ENGINE) -o $(TARGET)/site/index.html

test-web: test-build engine wasm web/node_modules
	$(TEST_BUILD)/mazehost web --engine $(ENGINE) -o $(TEST_BUILD)/site.html
	MAZEHOST=$(TEST_BUILD)/mazehost FAULTY_PLUGIN=$(TEST_BUILD)/examples/libfaulty.so SITE=$(TEST_BUILD)/site.html \
		WASM_PLUGINS=$(abspath $(TARGET))/wasm CHROMIUM=$$(command -v $(CHROMIUM)) FIREFOX=$$(command -v $(FIREFOX)) npm --prefix web test

# All that checks only how mazehost is packaged. It installs what it needs, and runs the next five.
test-release:
	.ci/release

test-unbundled: build
	scripts/test-unbundled.sh $(MAZEHOST)

test-install: build
	scripts/test-install.sh

test-windows:
	$(FOR_WINE) scripts/test-windows.sh $(ARGS)

test-dist: build dist
	$(FOR_WINE) scripts/dist/test.sh $(DIST) $(MAZEHOST)

test-wheel: build dist
	$(CARGO) build --locked --release --package mazehost-test-plugins --example faulty
	PYTHON=$(PYTHON) scripts/test-wheel.sh $(DIST) $(TARGET)/release

# Each target needs `rustup target add` first.
lint-systems:
	for system in aarch64-apple-darwin x86_64-pc-windows-msvc; do \
		$(CLIPPY) --target $$system --package mazehost --package mazehost-core --package mazehost-plugin-api \
			--all-targets -- -D warnings $(PEDANTIC) || exit; \
	done
	$(CARGO) fmt --check --manifest-path scripts/wine/Cargo.toml
	$(CLIPPY) --target x86_64-pc-windows-msvc --manifest-path scripts/wine/Cargo.toml --target-dir $(TARGET) \
		-- -D warnings $(PEDANTIC)

# Some of the code is compiled only for WebAssembly.
lint-wasm:
	$(CLIPPY) --target wasm32-unknown-unknown --package mazehost-core --package mazehost-engine \
		--package mazehost-plugin-api -- -D warnings $(PEDANTIC)

# A macro declares the modules of the grids, so `cargo fmt` doesn't find their files.
lint:
	$(CARGO) fmt --all --check
	rustfmt --edition 2024 --check core/src/maze/grids/*.rs
	$(CLIPPY) --workspace --all-targets --all-features -- -D warnings $(MORE_LINTS)
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --locked --workspace --no-deps --all-features
	for features in "" bundled formats files wasm; do \
		$(CLIPPY) --package mazehost --no-default-features --features "$$features" -- -D warnings || exit; \
	done

lint-strict: MORE_LINTS := $(PEDANTIC)
lint-strict: lint

# All that is not in the workspace. Nothing is linked, so libFuzzer need not be compiled.
lint-extras: web/node_modules
	for crate in bench fuzz; do $(CARGO) fetch --locked --manifest-path $$crate/Cargo.toml || exit; done
	for crate in $(FROZEN_ABI); do cp Cargo.lock $$crate/; done
	for crate in bench fuzz $(FROZEN_ABI); do \
		$(CARGO) fmt --check --manifest-path $$crate/Cargo.toml && \
		CUSTOM_LIBFUZZER_PATH=$(TARGET)/libunused.a $(CARGO) clippy --manifest-path $$crate/Cargo.toml \
			--target-dir $(TARGET) -- -D warnings || exit; \
	done
	shellcheck .ci/* scripts/*.sh scripts/*/*.sh
	$(ACTIONLINT)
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

dist: engine
	PYTHON=$(PYTHON) scripts/dist/build.sh $(DIST) $(ENGINE)
	$(MAKE) checksums

# macOS has only the second of these programs.
checksums:
	cd $(DIST) && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) mazehost* >SHA256SUMS

# Plugins that others dropped into plugins/ stay.
clean:
	$(CARGO) clean
	rm -f $(addprefix plugins/,$(LIBRARIES))

bench: bench-program bench-python

bench-python:
	PYTHON=$(PYTHON) scripts/python-env.sh $(TARGET)/python --with-wheel
	taskset -c 0 $(TARGET)/python/bin/python bench/python_peers.py
	taskset -c 0 $(TARGET)/python/bin/python bench/python_environments.py

# Release 1.1, as the history has it.
$(TARGET)/release-1.1:
	rm -rf $@.new && mkdir -p $@.new
	git archive --output $@.new/source.tar 41e8279
	tar -C $@.new -xf $@.new/source.tar
	env -u CARGO_TARGET_DIR $(MAKE) -C $@.new build
	mv $@.new $@

bench-program: build $(EARLIER)
	EARLIER=$(abspath $(EARLIER)) $(CARGO) run --locked --release --manifest-path bench/Cargo.toml --target-dir $(TARGET)/bench -- \
		$(MAZEHOST) plugins $(ARGS)

# A release runs this once, and adds the file to `host/tests/program/release.rs`. Only rustdoc's JSON is unstable.
freeze-api:
	RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS="-Z unstable-options --output-format json --document-hidden-items" \
		$(CARGO) doc --locked --no-deps --all-features --package mazehost-core --package mazehost-plugin-api \
		--target-dir $(TARGET)/api
	set -C; $(PYTHON) scripts/freeze_api.py $(TARGET)/api/doc/mazehost_core.json $(TARGET)/api/doc/mazehost_plugin_api.json \
		> host/tests/fixtures/public-api/$(or $(RELEASE),$(error name the release, as in RELEASE=1.3)).rs

gallery: build
	scripts/gallery.sh $(MAZEHOST)

fuzz:
	scripts/fuzz.sh $(FUZZ_SECONDS)

PREFIX ?= /usr/local
CARGO ?= cargo
DEBUGGER ?= rust-gdb --args
CHROMIUM ?= chromium
PYTHON ?= python3
CONFIG ?= config.toml

TARGET := $(or $(CARGO_TARGET_DIR),target)
MAZEHOST := $(TARGET)/release/mazehost
ALGORITHMS := $(patsubst plugins/%/Cargo.toml,%,$(wildcard plugins/*/Cargo.toml))
LIBRARIES := $(foreach name,$(subst -,_,$(ALGORITHMS)),lib$(name).so)
CLIPPY := $(CARGO) clippy --locked --workspace --all-targets --all-features -- -D warnings
# The limit of 2^30 cells keeps every index cast exact, and `must_use` on each getter is noise.
PEDANTIC := -W clippy::pedantic $(addprefix -A clippy::,cast_possible_truncation cast_possible_wrap \
	cast_precision_loss cast_sign_loss must_use_candidate)

.PHONY: build run test test-unbundled test-install test-interop test-web lint lint-strict lint-web \
	debug install clean bench gallery

build:
	$(CARGO) build --locked --release --workspace --exclude mazehost-test-plugins --bins --examples
	install -m 755 $(addprefix $(TARGET)/release/examples/,$(LIBRARIES)) plugins/

run: build
	$(MAZEHOST) $(CONFIG) $(ARGS)

test:
	$(CARGO) test --locked --workspace

test-unbundled: build
	scripts/test-unbundled.sh $(MAZEHOST)

test-install: build
	scripts/test-install.sh

test-interop:
	PYTHON=$(PYTHON) $(CARGO) test --locked --workspace --test program -- --ignored

host/web/node_modules: host/web/package-lock.json
	npm --prefix host/web ci
	touch $@

test-web: build host/web/node_modules
	$(CARGO) build --locked --release --package mazehost-test-plugins --example faulty
	MAZEHOST=$(abspath $(MAZEHOST)) FAULTY_PLUGIN=$(abspath $(TARGET))/release/examples/libfaulty.so \
		CHROMIUM=$$(command -v $(CHROMIUM)) npm --prefix host/web test

lint-web: host/web/node_modules
	npm --prefix host/web run lint

lint:
	$(CARGO) fmt --all --check
	$(CLIPPY)
	RUSTDOCFLAGS="-D warnings" $(CARGO) doc --locked --workspace --no-deps --all-features

lint-strict: lint
	$(CLIPPY) $(PEDANTIC)

debug:
	$(CARGO) build --locked --workspace --bins --examples
	$(DEBUGGER) $(TARGET)/debug/mazehost $(CONFIG) --in-process --plugins $(TARGET)/debug/examples $(ARGS)

install: build
	install -d "$(DESTDIR)$(PREFIX)/bin" "$(DESTDIR)$(PREFIX)/lib/mazehost/plugins"
	install -m 755 $(MAZEHOST) "$(DESTDIR)$(PREFIX)/bin/"
	install -m 755 $(addprefix plugins/,$(LIBRARIES)) "$(DESTDIR)$(PREFIX)/lib/mazehost/plugins/"

# Plugins that others dropped into plugins/ stay.
clean:
	$(CARGO) clean
	rm -f $(addprefix plugins/,$(LIBRARIES))

bench: build
	$(CARGO) run --locked --release --manifest-path bench/Cargo.toml --target-dir $(TARGET)/bench -- \
		$(MAZEHOST) plugins $(ARGS)

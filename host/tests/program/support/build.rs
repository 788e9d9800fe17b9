//! Builds real shared libraries for the tests to load.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use super::{Run, Sandbox, repository};

/// One target folder for all crates outside the workspace, so that `abi_stable` is compiled once.
pub fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("plugins")
}

/// Makes `command`, and any cargo under it, build in the shared folder with no network.
pub fn sharing_target(command: &mut Command) -> &mut Command {
    command
        .env("CARGO_TARGET_DIR", target())
        .env("CARGO_NET_OFFLINE", "true")
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
}

/// The `.so` of a plugin in the workspace, a shipped one or one from `test-plugins`.
pub fn plugin(name: &str) -> PathBuf {
    static BUILT: OnceLock<()> = OnceLock::new();
    // `make test` has built them all, and this finds nothing to do. A run of only some tests has not.
    BUILT.get_or_init(|| {
        let arguments = "build --locked --profile test --examples --workspace --exclude mazehost-engine";
        let mut cargo = Command::new(env!("CARGO"));
        Run::of(
            cargo.args(arguments.split(' ')).env("CARGO_TARGET_DIR", own_target()).current_dir(repository()),
        )
        .exits(0);
    });
    own_target().join(format!("debug/examples/lib{}.so", name.replace('-', "_")))
}

/// The target folder that these tests were built in.
fn own_target() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

/// Gives a crate outside the workspace the workspace's versions, which are already downloaded.
pub fn lend_lock_file(folder: &Path) {
    fs::copy(repository().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
}

/// Builds a crate outside the workspace, and returns the path of `artifact`.
pub fn outside_crate(folder: &Path, artifact: &str) -> PathBuf {
    lend_lock_file(folder);
    Run::of(sharing_target(&mut Command::new(env!("CARGO"))).arg("build").current_dir(folder)).exits(0);
    target().join("debug").join(artifact)
}

/// The manifest of a plugin crate that depends on the plugin API in `api`.
pub fn plugin_manifest(name: &str, api: &Path) -> String {
    format!(
        "[package]\nname = '{name}'\nedition = '2024'\n[lib]\ncrate-type = ['cdylib']\n[dependencies]\nmazehost-plugin-api.path = '{}'\n[workspace]\n",
        api.display()
    )
}

/// Builds `fixtures/faulty.c`, on the frozen 1.0 header, with `fault` defined.
pub fn c_plugin(fault: &str, output: &Path) {
    let fixtures = repository().join("host/tests/fixtures");
    fs::create_dir_all(output.parent().unwrap()).unwrap();
    let mut compile = Command::new("cc");
    compile
        .args(["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", &format!("-D{fault}"), "-I"])
        .arg(fixtures.join("abi-1.0"));
    Run::of(compile.arg(fixtures.join("faulty.c")).arg("-o").arg(output)).exits(0);
}

/// Builds a plugin whose `lib.rs` is `source`, on today's API. No two tests may use one `name`.
pub fn rust_source(sandbox: &Sandbox, name: &str, source: &str) -> PathBuf {
    sandbox.write(&format!("{name}/Cargo.toml"), plugin_manifest(name, &repository().join("plugin-api")));
    sandbox.write(&format!("{name}/src/lib.rs"), source);
    outside_crate(&sandbox.path(name), &format!("lib{name}.so"))
}

/// Builds `plugins/NAME.so` on today's header, where any warning is an error. `compiler` has the
/// flags that choose the language.
pub fn c_source(sandbox: &Sandbox, compiler: &str, name: &str, source: &str) {
    fs::create_dir_all(sandbox.write(&format!("{name}.c"), source).path("plugins")).unwrap();
    let mut words = compiler.split(' ');
    let mut compile = sandbox.program(words.next().unwrap());
    compile.args(words).args(["-shared", "-fPIC", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I"]);
    compile.arg(repository().join("plugin-api/include"));
    Run::of(compile.args([&format!("{name}.c"), "-o", &format!("plugins/{name}.so")])).exits(0);
}

/// Unpacks `old-rust` and `old-c`, as `plugin new` of release 1.0 wrote them, and `maze.hex`, which
/// that release made from the latter with [`OLD_MAZE`].
pub fn unpack_old_scaffolds(sandbox: &Sandbox) {
    let archive = repository().join("host/tests/fixtures/scaffolds-1.0.tar.gz");
    Run::of(sandbox.program("tar").arg("-xzf").arg(archive)).exits(0);
}

pub const OLD_MAZE: &str = "--size 20x15 --seed 3 --opt straight=0.8";

/// The text of a file in `fixtures`.
pub fn fixture(path: &str) -> String {
    fs::read_to_string(repository().join("host/tests/fixtures").join(path)).unwrap()
}

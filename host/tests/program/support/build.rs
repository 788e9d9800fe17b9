//! Builds real shared libraries for the tests to load.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use super::system::{library_file, native, with_slashes};
use super::{MAZEHOST, Run, Sandbox, repository};

/// The drive that Wine shows the root of Linux as, which a tool of Linux must not be told of.
const WINES_ROOT: &str = "Z:";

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
        // For another system, `make test-windows` is the only way to run any.
        if cross_target().is_none() {
            let arguments = "build --locked --profile test --examples --workspace --exclude mazehost-engine";
            let mut cargo = cargo();
            cargo.args(arguments.split(' ')).env("CARGO_TARGET_DIR", own_target()).current_dir(repository());
            Run::of(&mut cargo).exits(0);
        }
    });
    Path::new(MAZEHOST).with_file_name("examples").join(library_file(name))
}

/// The target that these tests were built for, if that was on another system.
fn cross_target() -> Option<String> {
    std::env::var("CARGO_BUILD_TARGET").ok()
}

fn cargo() -> Command {
    // On another system, the path of the cargo that built these tests means nothing.
    Command::new(if cross_target().is_some() { "cargo" } else { env!("CARGO") })
}

/// The target folder that these tests were built in.
fn own_target() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap()
}

/// Gives a crate outside the workspace the workspace's versions, which are already downloaded.
pub fn lend_lock_file(folder: &Path) {
    fs::copy(repository().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
}

/// Builds a crate outside the workspace, and returns the path of what Linux would call `artifact`.
pub fn outside_crate(folder: &Path, artifact: &str) -> PathBuf {
    lend_lock_file(folder);
    Run::of(sharing_target(&mut cargo()).arg("build").current_dir(folder)).exits(0);
    let file = match artifact.strip_prefix("lib").and_then(|rest| rest.strip_suffix(".so")) {
        Some(name) => library_file(name),
        None => format!("{artifact}{}", std::env::consts::EXE_SUFFIX),
    };
    target().join(cross_target().unwrap_or_default()).join("debug").join(file)
}

/// The manifest of a plugin crate that depends on the plugin API in `api`.
pub fn plugin_manifest(name: &str, api: &Path) -> String {
    format!(
        "[package]\nname = '{name}'\nedition = '2024'\n[lib]\ncrate-type = ['cdylib']\n[dependencies]\nmazehost-plugin-api.path = '{}'\n[workspace]\n",
        with_slashes(api.to_str().unwrap()).trim_start_matches(WINES_ROOT)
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
    // Windows has no `pause`, and that header needs a function of MinGW's.
    if cfg!(windows) {
        compile.args(["-Dpause()=sleep(1)", "-static"]);
    }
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
    Run::of(compile.args([&format!("{name}.c"), "-o", &native(&format!("plugins/{name}.so"))])).exits(0);
}

/// Builds a C scaffold of an earlier release, and puts its plugin in `plugins/`. Those knew nothing of MinGW.
pub fn old_c_scaffold(sandbox: &Sandbox, name: &str) {
    let mut make = sandbox.program("make");
    if cfg!(windows) {
        make.arg("CC=gcc -static");
    }
    Run::of(make.args(["-C", name])).exits(0);
    sandbox.shell(&format!("mkdir -p plugins; cp {name}/lib* plugins/{name}.so")).exits(0);
}

/// Unpacks `old-rust` and `old-c`, as `plugin new` of release 1.0 wrote them, and `maze.hex`, which
/// that release made from the latter with [`OLD_MAZE`].
pub fn unpack_old_scaffolds(sandbox: &Sandbox) {
    // GNU tar would take the drive in an absolute path for the name of a server.
    sandbox.copy(repository().join("host/tests/fixtures/scaffolds-1.0.tar.gz"), "scaffolds.tar.gz");
    Run::of(sandbox.program("tar").args(["-xzf", "scaffolds.tar.gz"])).exits(0);
    fs::remove_file(sandbox.path("scaffolds.tar.gz")).unwrap();
}

pub const OLD_MAZE: &str = "--size 20x15 --seed 3 --opt straight=0.8";

/// The text of a file in `fixtures`.
pub fn fixture(path: &str) -> String {
    fs::read_to_string(repository().join("host/tests/fixtures").join(path)).unwrap()
}

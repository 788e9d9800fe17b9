//! Lets a test under Wine run a tool of Linux, such as a compiler.
//!
//! Wine can start one, but can neither wait for it nor hand it a pipe. A copy of this program that is called
//! `cc.exe` runs `cc` through the script `$MAZEHOST_LINUX_TOOL`, and passes on its output and its exit status.
//! The streams go through files, so the tool starts when its input has ended, and can hold no conversation.

use std::ffi::{CString, c_char, c_int};
use std::io::{self, Write};
use std::path::Path;
use std::{env, fs, process, ptr};

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    fn __wine_unix_spawnvp(words: *const *const c_char, waits: c_int) -> c_int;
}

/// Only the variables that start like this mean the same to a tool of Linux.
const SHARED_VARIABLES: [&str; 4] = ["CARGO_", "MAZEHOST_", "RUST_", "XDG_"];

fn main() -> io::Result<()> {
    let own_file = env::current_exe()?;
    let tool = own_file.file_stem().unwrap_or_default().to_string_lossy();
    let streams = own_file.with_extension(process::id().to_string());
    io::copy(&mut io::stdin(), &mut fs::File::create(streams.with_added_extension("in"))?)?;

    let mut words = vec![
        env::var("MAZEHOST_LINUX_TOOL").map_err(io::Error::other)?,
        linux_path(&env::current_dir()?),
        linux_path(&streams),
        tool.into_owned(),
    ];
    for (name, value) in env::vars() {
        if SHARED_VARIABLES.iter().any(|start| name.starts_with(start)) {
            words.push(format!("{name}={}", for_linux(value)));
        }
    }
    words.push("--".into());
    words.extend(env::args().skip(1).map(for_linux));
    let status = run(words)?;

    pass_on(&streams.with_added_extension("out"), io::stdout())?;
    pass_on(&streams.with_added_extension("err"), io::stderr())?;
    process::exit(status)
}

/// Wine shows the root of Linux as the drive Z.
fn linux_path(path: &Path) -> String {
    path.to_string_lossy().trim_start_matches("Z:").replace('\\', "/")
}

/// `word` in the spelling of Linux, if it is an absolute path.
fn for_linux(word: String) -> String {
    if word.starts_with("Z:") || word.starts_with('/') { linux_path(word.as_ref()) } else { word }
}

/// Runs a program of Linux, and returns its exit status.
fn run(words: Vec<String>) -> io::Result<c_int> {
    let words = words.into_iter().map(CString::new).collect::<Result<Vec<_>, _>>()?;
    let pointers: Vec<_> = words.iter().map(|word| word.as_ptr()).chain([ptr::null()]).collect();
    // SAFETY: each pointer is to a C string that outlives the call, and the list ends with null.
    Ok(unsafe { __wine_unix_spawnvp(pointers.as_ptr(), 1) })
}

fn pass_on(file: &Path, mut stream: impl Write) -> io::Result<()> {
    stream.write_all(&fs::read(file)?)?;
    stream.flush()?;
    fs::remove_file(file)
}

//! The worker process.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use mazehost_plugin_api::harness::{Plugin, StepLog};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Signal, getpgrp, getpid, kill_current_process_group};

use super::wire::{self, LogHeader, Ready, Request};
use crate::plugin::file::{self, Copying};

/// Room for a plugin that recurses, as textbook algorithms do, on a maze of some size.
const STACK_BYTES: usize = 64 << 20;
/// Finished mazes wait at most this long in the buffer, so the host's timeout is for one maze.
const FLUSH_AFTER: Duration = Duration::from_millis(20);

/// Serves the host on the socket that is this process's stdin, until the host hangs up.
pub(crate) fn serve(name: OsString, file: Option<PathBuf>) -> io::Result<()> {
    // The socket is moved away from stdin, where a plugin might read it.
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    socket.local_addr()?;
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    // A bundled plugin's panic reaches the host as an error, so it is not printed here too.
    std::panic::set_hook(Box::new(|_| {}));

    let watched = socket.try_clone()?;
    let plugin_thread = std::thread::Builder::new().name("plugin".into()).stack_size(STACK_BYTES);
    plugin_thread.spawn(move || {
        let _ = answer(&socket, &name.to_string_lossy(), file.as_deref());
        let _ = socket.shutdown(std::net::Shutdown::Both);
    })?;

    // Asking for no events waits for the hang-up alone. It comes even if the host is killed.
    while poll(&mut [PollFd::new(&watched, PollFlags::empty())], None) == Err(rustix::io::Errno::INTR) {}
    if getpgrp() == getpid() {
        kill_current_process_group(Signal::KILL)?;
    }
    Ok(())
}

fn answer(socket: &UnixStream, name: &str, file: Option<&Path>) -> io::Result<()> {
    let (mut input, mut output) = (BufReader::new(socket), BufWriter::with_capacity(1 << 16, socket));
    wire::send(&mut output, &Ready)?;
    output.flush()?;
    let loaded = file::open(name, file, Copying::WherePossible);
    wire::send(&mut output, &loaded.as_ref().map(Plugin::info))?;
    output.flush()?;
    let Ok(plugin) = loaded else { return Ok(()) };
    loop {
        let request: Request = wire::receive(&mut input)?;
        let board = wire::receive_board(&mut input, &request)?;
        let (mut cells, mut flushed) = (Vec::with_capacity(request.size.buffer_len()), Instant::now());
        for &task in &request.tasks {
            let mut log = request.step_cap.map(StepLog::new);
            let carved = plugin.carve(&board, &request.options, task, &mut cells, log.as_mut());
            flush_c_streams();
            wire::send(&mut output, &carved.as_ref().map(|()| log.as_ref().map(LogHeader::of)))?;
            if carved.is_err() {
                break;
            }
            output.write_all(&cells)?;
            log.iter().try_for_each(|log| wire::send_steps(&mut output, log))?;
            if flushed.elapsed() > FLUSH_AFTER {
                output.flush()?;
                flushed = Instant::now();
            }
        }
        output.flush()?;
    }
}

/// A worker is killed when it is done with, which would lose what a C plugin had printed.
fn flush_c_streams() {
    unsafe extern "C" {
        fn fflush(stream: *mut std::ffi::c_void) -> std::ffi::c_int;
    }
    // SAFETY: a null stream means all of them.
    unsafe { fflush(std::ptr::null_mut()) };
}

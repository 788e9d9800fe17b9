//! The standard streams, as a plugin sees them.
//!
//! Rust asks the system for a stream at each use. A C runtime asks once, as it is loaded, and keeps the handle.
//! Windows has two that plugins share, so each must be told when a stream moves. One that is linked into a
//! plugin is loaded later, and finds the stream in its new place.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, IntoRawHandle, OwnedHandle};
use std::ptr::null_mut;
use std::sync::LazyLock;

use libloading::os::windows::{LOAD_LIBRARY_SEARCH_SYSTEM32, Library};
use windows_sys::Win32::Foundation::{
    HANDLE_FLAG_INHERIT, HANDLE_FLAG_PROTECT_FROM_CLOSE, SetHandleInformation,
};
use windows_sys::Win32::System::Console::{
    GetStdHandle, STD_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::System::Diagnostics::Debug::IsDebuggerPresent;

use super::check;

type Stream = *mut c_void;

/// The functions of one C runtime.
struct Runtime {
    open_osfhandle: unsafe extern "C" fn(handle: isize, flags: c_int) -> c_int,
    dup2: unsafe extern "C" fn(from: c_int, to: c_int) -> c_int,
    setvbuf: unsafe extern "C" fn(Stream, buffer: *mut c_char, mode: c_int, size: usize) -> c_int,
    fflush: unsafe extern "C" fn(Stream) -> c_int,
    library: Library,
}

/// Microsoft's compiler builds on the first, and MinGW on either.
static RUNTIMES: LazyLock<Vec<Runtime>> =
    LazyLock::new(|| ["ucrtbase.dll", "msvcrt.dll"].into_iter().filter_map(Runtime::load).collect());

impl Runtime {
    fn load(name: &str) -> Option<Self> {
        // SAFETY: the library is the system's own, and these are the types of its functions.
        unsafe {
            let library = Library::load_with_flags(name, LOAD_LIBRARY_SEARCH_SYSTEM32).ok()?;
            Some(Self {
                open_osfhandle: *library.get(c"_open_osfhandle").ok()?,
                dup2: *library.get(c"_dup2").ok()?,
                setvbuf: *library.get(c"setvbuf").ok()?,
                fflush: *library.get(c"fflush").ok()?,
                library,
            })
        }
    }

    /// C's `stdout`, which each runtime hands out in a way of its own.
    fn stdout(&self) -> Option<Stream> {
        /// The size of a `FILE` in `msvcrt.dll`: three pointers and five integers, with their padding.
        const FILE_BYTES: usize = if cfg!(target_pointer_width = "64") { 48 } else { 32 };
        // SAFETY: these are the types of the two functions, and the second returns an array of three streams.
        unsafe {
            if let Ok(by_number) =
                self.library.get::<unsafe extern "C" fn(c_uint) -> Stream>(c"__acrt_iob_func")
            {
                return Some(by_number(1));
            }
            let all = self.library.get::<unsafe extern "C" fn() -> Stream>(c"__iob_func").ok()?;
            Some(all().byte_add(FILE_BYTES))
        }
    }

    fn redirect(&self, descriptor: c_int, target: OwnedHandle) {
        // SAFETY: the runtime takes the handle over, and keeps it for good.
        unsafe {
            let opened = (self.open_osfhandle)(target.into_raw_handle() as isize, 0);
            if opened >= 0 {
                (self.dup2)(opened, descriptor);
            }
        }
    }
}

/// Gives a plugin that reads stdin an empty one.
pub(in crate::system) fn empty_stdin() -> io::Result<()> {
    redirect(STD_INPUT_HANDLE, 0, &File::open("NUL")?)
}

/// Sends what a plugin prints on stdout to stderr.
pub(in crate::system) fn send_stdout_to_stderr() -> io::Result<()> {
    // A program that was started with no console has no stderr.
    if io::stderr().as_raw_handle().is_null() {
        return redirect(STD_OUTPUT_HANDLE, 1, &File::create("NUL")?);
    }
    redirect(STD_OUTPUT_HANDLE, 1, &io::stderr())
}

/// Points a standard stream, which C knows as `descriptor`, at `target`.
fn redirect(stream: STD_HANDLE, descriptor: c_int, target: &impl AsHandle) -> io::Result<()> {
    let copy_of_target = || target.as_handle().try_clone_to_owned();
    // Each runtime would close the old handle, and the second would then close whatever had got its number.
    // So it is protected. A debugger makes an exception of closing it then, so under one C keeps its streams.
    // SAFETY: none of these calls takes a pointer, and each is harmless with a handle that is not open.
    let is_protected = unsafe {
        let flags = HANDLE_FLAG_PROTECT_FROM_CLOSE | HANDLE_FLAG_INHERIT;
        IsDebuggerPresent() == 0
            && SetHandleInformation(GetStdHandle(stream), flags, HANDLE_FLAG_PROTECT_FROM_CLOSE) != 0
    };
    if is_protected {
        for runtime in RUNTIMES.iter() {
            runtime.redirect(descriptor, copy_of_target()?);
        }
    }
    // SAFETY: the handle is open, and is never closed.
    check(unsafe { SetStdHandle(stream, copy_of_target()?.into_raw_handle()) })
}

pub(in crate::system) fn unbuffer_stdout() {
    /// This is C's `_IONBF`.
    const UNBUFFERED: c_int = 4;
    for runtime in RUNTIMES.iter() {
        if let Some(stdout) = runtime.stdout() {
            // SAFETY: the stream is this runtime's own, and no buffer is lent to it.
            unsafe { (runtime.setvbuf)(stdout, null_mut(), UNBUFFERED, 0) };
        }
    }
}

pub(in crate::system) fn flush_all() {
    for runtime in RUNTIMES.iter() {
        // SAFETY: a null stream means all of them.
        unsafe { (runtime.fflush)(null_mut()) };
    }
}

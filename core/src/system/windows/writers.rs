//! Writing to consoles and pipes, which differ from files.

use std::fs::File;
use std::io::{self, Write};
use std::os::windows::io::AsRawHandle;
use std::ptr::null;

use encoding_rs::{Decoder, UTF_8};
use windows_sys::Win32::Foundation::ERROR_PIPE_NOT_CONNECTED;
use windows_sys::Win32::System::Console::{GetConsoleMode, WriteConsoleW};

use super::check;

pub(in crate::system) fn writer_for(stream: &File) -> Box<dyn Write + '_> {
    match Console::of(stream) {
        Some(console) => Box::new(console),
        None => Box::new(MaybePipe(stream)),
    }
}

/// A stream on which a pipe that has lost its reader is always a broken one. Windows has three errors for
/// that, and the standard library knows two.
struct MaybePipe<'a>(&'a File);

impl Write for MaybePipe<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const NOT_CONNECTED: i32 = ERROR_PIPE_NOT_CONNECTED.cast_signed();
        self.0.write(bytes).map_err(|error| match error.raw_os_error() {
            Some(NOT_CONNECTED) => io::ErrorKind::BrokenPipe.into(),
            _ => error,
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A console that takes UTF-8. As a plain file, it would read the bytes in its own code page.
struct Console<'a> {
    file: &'a File,
    /// It holds the start of a character that one write leaves unfinished.
    decoder: Decoder,
}

impl<'a> Console<'a> {
    /// Returns `None` unless `file` is a console.
    fn of(file: &'a File) -> Option<Self> {
        let mut mode = 0;
        // SAFETY: the handle is open, and `mode` may be written to.
        check(unsafe { GetConsoleMode(file.as_raw_handle(), &raw mut mode) }).ok()?;
        Some(Self { file, decoder: UTF_8.new_decoder_without_bom_handling() })
    }
}

impl Write for Console<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut buffer = [0; 4096];
        let (_, taken, len, _) = self.decoder.decode_to_utf16(bytes, &mut buffer, false);
        let mut rest = &buffer[..len];
        while !rest.is_empty() {
            let mut written = 0;
            // SAFETY: the handle is open, `rest` has that length, and `written` may be written to.
            check(unsafe {
                let handle = self.file.as_raw_handle();
                WriteConsoleW(handle, rest.as_ptr(), rest.len() as u32, &raw mut written, null())
            })?;
            if written == 0 {
                return Err(io::ErrorKind::WriteZero.into());
            }
            rest = &rest[written as usize..];
        }
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

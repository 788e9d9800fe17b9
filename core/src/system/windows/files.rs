//! Files, and the names that only look like those of files.

use std::fs::File;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::{Component, Path, Prefix};

use windows_sys::Win32::Foundation::{GENERIC_READ, GENERIC_WRITE};
use windows_sys::Win32::Storage::FileSystem::{
    BY_HANDLE_FILE_INFORMATION, DELETE, FILE_DISPOSITION_INFO, FILE_TYPE_DISK, FileDispositionInfo,
    GetFileInformationByHandle, GetFileType, SetFileInformationByHandle,
};

use super::check;

/// In the units of UTF-16.
const LONGEST_NAME: usize = 255;

/// Whether `path` is a device such as `NUL`, or a named pipe. Nothing is opened, as that would use a pipe up.
pub(in crate::system) fn is_device(path: &Path) -> bool {
    let Ok(path) = std::path::absolute(path) else { return false };
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    // `\\.\C:\maze.txt` is one more way to spell a file.
    matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
}

fn is_called(path: &Path, device: &str) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(device))
}

pub(in crate::system) fn open_device(path: &Path) -> io::Result<File> {
    if is_called(path, "CON") {
        // Only a handle that may read the screen too can be told to be a console, and `CON` gives none.
        return File::options().read(true).write(true).open("CONOUT$");
    }
    File::options().write(true).open(path)
}

/// Refuses a name under which no file would appear.
pub(in crate::system) fn vet_name(path: &Path) -> io::Result<()> {
    if is_device(path) {
        // Few people mean a device by `aux` or `prn`, or by `nul.png`, which is one before Windows 11.
        let is_meant = path.as_os_str().as_encoded_bytes().starts_with(br"\\") || is_called(path, "NUL");
        if is_meant || is_called(path, "CON") {
            return Ok(());
        }
        return Err(io::Error::other("Windows keeps this name for a device; choose another"));
    }
    if path.starts_with("~") && !Path::new("~").exists() {
        return Err(io::Error::other("this shell doesn't fill in `~`; write the folder's whole path"));
    }
    for part in path.components() {
        let Component::Normal(name) = part else { continue };
        // Windows would refuse the others itself, but takes a colon to name a hidden part of another file.
        if name.to_string_lossy().contains(['<', '>', ':', '"', '|', '?', '*']) {
            return Err(io::Error::other(
                "on Windows a name can't have any of < > : \" | ? *; choose another",
            ));
        }
        if name.encode_wide().count() > LONGEST_NAME {
            return Err(io::ErrorKind::InvalidFilename.into());
        }
    }
    Ok(())
}

/// Opens a file only to ask about it, which no other program can forbid.
pub(in crate::system) fn open_to_ask(path: &Path) -> io::Result<File> {
    File::options().access_mode(0).open(path)
}

/// The number of the volume that holds `file`, and its number there. A device or a pipe has none, and neither
/// has a file on some drives of the network or the cloud.
pub(in crate::system) fn volume_and_number(file: &File) -> Option<(u64, u64)> {
    let mut facts = BY_HANDLE_FILE_INFORMATION::default();
    // SAFETY: the handle is open, and `facts` may be written to.
    unsafe {
        if GetFileType(file.as_raw_handle()) != FILE_TYPE_DISK {
            return None;
        }
        check(GetFileInformationByHandle(file.as_raw_handle(), &raw mut facts)).ok()?;
    }
    let number = u64::from(facts.nFileIndexHigh) << 32 | u64::from(facts.nFileIndexLow);
    (number != 0 && number != u64::MAX).then_some((facts.dwVolumeSerialNumber.into(), number))
}

/// Creates a file that [`delete_on_close`] works on.
pub(in crate::system) fn create_deletable(path: &Path) -> io::Result<File> {
    File::options().write(true).create_new(true).access_mode(GENERIC_READ | GENERIC_WRITE | DELETE).open(path)
}

/// Says whether `file` is deleted when it is closed, as it is if the program is killed.
pub(in crate::system) fn delete_on_close(file: &File, deletes: bool) -> io::Result<()> {
    let disposition = FILE_DISPOSITION_INFO { DeleteFile: deletes };
    // SAFETY: the handle is open, and the structure is the one that this class of information takes.
    check(unsafe {
        SetFileInformationByHandle(
            file.as_raw_handle(),
            FileDispositionInfo,
            (&raw const disposition).cast(),
            size_of_val(&disposition) as u32,
        )
    })
}

/// Fails if another program has the file open and won't let go of it, as a spreadsheet or a PDF reader does.
pub(in crate::system) fn check_not_held(path: &Path) -> io::Result<()> {
    File::options().access_mode(DELETE).open(path).map(drop)
}

//! A family of processes, as a job. Windows ends a job when its last handle closes, so a family never
//! outlives this program, however that ends.

use std::collections::BTreeMap;
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::null;
use std::sync::{Mutex, MutexGuard, PoisonError};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::check;

/// The exit status of a process that is killed. `Child::kill` gives the same.
pub(in crate::system) const KILLED: i32 = 1;

// The documented way resumes a thread, and the standard library keeps the handle of that to itself.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// The job of each family, by the id of its first process.
fn jobs() -> MutexGuard<'static, BTreeMap<u32, OwnedHandle>> {
    static JOBS: Mutex<BTreeMap<u32, OwnedHandle>> = Mutex::new(BTreeMap::new());
    JOBS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts `command` in a job of its own, out of the reach of Ctrl-C.
pub(in crate::system) fn spawn(command: &mut Command) -> io::Result<Child> {
    let job = new_job()?;
    // It is held still until it is in the job, so that nothing that it starts is left out.
    let mut head = command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
    if let Err(error) = resume_in(&job, &head) {
        let _ = head.kill();
        return Err(error);
    }
    jobs().insert(head.id(), job);
    Ok(head)
}

/// Kills every process in the job of `head`.
pub(in crate::system) fn kill(head: &Child) {
    if let Some(job) = jobs().remove(&head.id()) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(job.as_raw_handle(), KILLED.cast_unsigned()) };
    }
}

fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null, and the result is a new handle or null.
    let created = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
    let job = OwnedHandle::try_from(created).map_err(|_| io::Error::last_os_error())?;

    // Without the second flag, a process that crashes waits for someone to close a dialog.
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the handle is open, and the structure is the one that this class of information takes.
    check(unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        )
    })?;
    Ok(job)
}

fn resume_in(job: &OwnedHandle, process: &Child) -> io::Result<()> {
    // SAFETY: both handles are open.
    check(unsafe { AssignProcessToJobObject(job.as_raw_handle(), process.as_raw_handle()) })?;
    // SAFETY: the handle is open.
    match unsafe { NtResumeProcess(process.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!("it stayed suspended, with status {status:#X}"))),
    }
}

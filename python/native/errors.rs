//! The library's problems and notices, in the words of Python.

use std::error::Error as _;
use std::io;

use mazehost::{Diagnostic, Error, ErrorKind, Notice, Remedy};
use pyo3::exceptions::PyMemoryError;
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(mazehost._errors, Declined);
import_exception!(mazehost._errors, InputError);
import_exception!(mazehost._errors, PluginError);
import_exception!(mazehost._errors, SettingsError);

/// A setting as a keyword argument. `from` is a reserved word in Python, so it is called `format` there.
fn as_keyword(key: &str, value: &str) -> String {
    match value {
        "true" => format!("`{key}=True`"),
        "false" => format!("`{key}=False`"),
        _ if value.parse::<f64>().is_ok() => format!("`{key}={value}`"),
        _ => format!("`{}={value:?}`", if key == "from" { "format" } else { key }),
    }
}

fn explain<Kind: Copy>(diagnostic: &Diagnostic<Kind>) -> String {
    diagnostic.explain(|remedy| match remedy {
        Remedy::Set(key, value) => format!("pass {}", as_keyword(key, value)),
        Remedy::SetAll(all) => {
            let each: Vec<_> = all.iter().map(|(key, value)| as_keyword(key, value)).collect();
            format!("pass {}", each.join(" and "))
        }
        other => other.to_string(),
    })
}

/// The exception for `error`.
pub fn raise(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let text = error.problems().iter().map(explain).collect::<Vec<_>>().join("\n");
    match error.kind() {
        ErrorKind::Input => InputError::new_err(text),
        ErrorKind::Plugin => PluginError::new_err(text),
        ErrorKind::Io => {
            let kind = error.source().and_then(|source| source.downcast_ref()).map(io::Error::kind);
            io::Error::new(kind.unwrap_or(io::ErrorKind::Other), text).into()
        }
        _ => {
            let keys: Vec<_> =
                error.problems().iter().filter_map(|problem| Some(problem.key()?.to_owned())).collect();
            SettingsError::new_err((text, keys))
        }
    }
}

/// The exception for a bad value of the keyword `key`.
pub fn refuse(key: &'static str, message: impl std::fmt::Display) -> PyErr {
    SettingsError::new_err((format!("{key}: {message}"), [key]))
}

pub fn warn<'a>(py: Python, notices: impl IntoIterator<Item = &'a Notice>) -> PyResult<()> {
    for notice in notices {
        py.import("mazehost._errors")?.call_method1("warn", (explain(notice),))?;
    }
    Ok(())
}

/// Refuses what could never fit in memory, as running out later would end the interpreter.
pub fn ensure_room(count: usize, bytes_each: usize) -> PyResult<()> {
    let bytes = count.saturating_mul(bytes_each);
    // Without `black_box`, the compiler may leave out an allocation that is never used.
    std::hint::black_box(Vec::<u8>::new()).try_reserve_exact(bytes).map_err(|_| {
        PyMemoryError::new_err(format!(
            "{count} mazes need {} GB; take fewer at a time",
            bytes / 1_000_000_000
        ))
    })
}

//! A function in Python, as an algorithm.

use mazehost::backend::{self, CarveError, Declaration, Function, OptionInfo, OptionKind, OptionValue};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Declined;
use crate::grid::Grid;
use crate::random::Rng;
use crate::waiting::RAISED;

#[pyclass(frozen, module = "_mazehost.native")]
pub struct Algorithm(pub Function);

/// The default of an option, whose type is the option's.
#[derive(FromPyObject)]
pub enum OptionDefault {
    Flag(bool),
    Integer(i32),
    Number(f64),
    Text(String),
}

/// The constants of a `Generator`.
#[derive(FromPyObject)]
#[expect(clippy::struct_excessive_bools, reason = "they mirror `Generator`")]
pub struct Declared {
    summary: String,
    description: String,
    options: Vec<(String, OptionDefault)>,
    may_leave_forest: bool,
    may_make_loops: bool,
    exit_is_farthest: bool,
    needs_squares: bool,
}

fn option_info((name, default): (String, OptionDefault)) -> OptionInfo {
    let (kind, default) = match default {
        OptionDefault::Flag(is_set) => (OptionKind::Flag, OptionValue::Number(is_set.into())),
        OptionDefault::Integer(number) => {
            (OptionKind::Integer(i32::MIN.into(), i32::MAX.into()), OptionValue::Number(number.into()))
        }
        OptionDefault::Number(number) => {
            (OptionKind::Number(f64::MIN, f64::MAX), OptionValue::Number(number))
        }
        OptionDefault::Text(text) => (OptionKind::Text, OptionValue::Text(text)),
    };
    OptionInfo { name, help: String::new(), kind, default }
}

/// The values of the options, as keyword arguments of the types that their defaults have.
fn keywords<'py>(
    py: Python<'py>,
    options: &[OptionInfo],
    values: &[OptionValue],
) -> PyResult<Bound<'py, PyDict>> {
    let keywords = PyDict::new(py);
    for (OptionInfo { name, kind, .. }, value) in options.iter().zip(values) {
        match (kind, value) {
            (OptionKind::Flag, &OptionValue::Number(number)) => keywords.set_item(name, number != 0.0),
            (OptionKind::Integer(..), &OptionValue::Number(number)) => keywords.set_item(name, number as i64),
            (_, OptionValue::Number(number)) => keywords.set_item(name, number),
            (_, OptionValue::Text(text)) => keywords.set_item(name, text),
        }?;
    }
    Ok(keywords)
}

/// Tells the library of an exception that the algorithm raised. Any but `Declined` is also kept in
/// [`RAISED`], so that it reaches the caller as it is, with its traceback.
fn failure(py: Python, raised: PyErr) -> CarveError {
    if raised.is_instance_of::<Declined>(py) {
        return CarveError::Declined(raised.value(py).to_string());
    }
    let cause = format!("it raised {raised}");
    RAISED.set(Some(raised));
    CarveError::Failed(backend::PluginError(cause))
}

#[pymethods]
impl Algorithm {
    #[new]
    fn new(carve: Py<PyAny>, declared: Declared) -> Self {
        let mut declaration = Declaration::default();
        declaration.summary = declared.summary;
        declaration.description = declared.description;
        declaration.may_leave_forest = declared.may_leave_forest;
        declaration.may_make_loops = declared.may_make_loops;
        declaration.exit_is_farthest = declared.exit_is_farthest;
        declaration.needs_squares = declared.needs_squares;
        declaration.options = declared.options.into_iter().map(option_info).collect();
        let options = declaration.options.clone();
        Self(Function::new(declaration, move |grid, rng, values| {
            Python::attach(|py| {
                let call = |grid| {
                    let keywords = keywords(py, &options, values)?;
                    carve.call(py, (grid, Rng(rng.clone())), Some(&keywords))
                };
                Grid::lend(py, grid, call).map(drop).map_err(|raised| failure(py, raised))
            })
        }))
    }
}

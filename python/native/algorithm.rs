//! A function in Python, as an algorithm or an add-on.

use mazehost::backend::{self, CarveError, Declaration, Function, OptionInfo, OptionKind, OptionValue};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

use crate::errors::{Declined, PluginError};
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
    Picture { source: String },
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
    chooses_ends: bool,
    makes_tile_map: bool,
    walls_are_final: bool,
    no_default_mask: bool,
    usual_size: Option<(usize, usize)>,
    is_add_on: bool,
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
        OptionDefault::Text(text) | OptionDefault::Picture { source: text } => {
            (OptionKind::Text, OptionValue::Text(text))
        }
    };
    OptionInfo { name, help: String::new(), kind, default }
}

impl From<Declared> for Declaration {
    fn from(declared: Declared) -> Self {
        let mut declaration = Self::default();
        declaration.summary = declared.summary;
        declaration.description = declared.description;
        declaration.may_leave_forest = declared.may_leave_forest;
        declaration.may_make_loops = declared.may_make_loops;
        declaration.exit_is_farthest = declared.exit_is_farthest;
        declaration.needs_squares = declared.needs_squares;
        declaration.chooses_ends = declared.chooses_ends;
        declaration.makes_tile_map = declared.makes_tile_map;
        declaration.walls_are_final = declared.walls_are_final;
        declaration.no_default_mask = declared.no_default_mask;
        declaration.usual_size = declared.usual_size;
        declaration.is_add_on = declared.is_add_on;
        for (name, default) in &declared.options {
            if matches!(default, OptionDefault::Picture { .. }) {
                declaration.pictures.push(name.clone());
            }
        }
        declaration.options = declared.options.into_iter().map(option_info).collect();
        declaration
    }
}

/// The values of the options, as keyword arguments of the types that their defaults have. `tables` has the
/// darkness of the cells in each picture.
fn keywords<'py>(
    py: Python<'py>,
    declaration: &Declaration,
    values: &[OptionValue],
    tables: &[&[u8]],
) -> PyResult<Bound<'py, PyDict>> {
    let keywords = PyDict::new(py);
    for (OptionInfo { name, kind, .. }, value) in declaration.options.iter().zip(values) {
        match (kind, value) {
            (OptionKind::Flag, &OptionValue::Number(number)) => keywords.set_item(name, number != 0.0),
            (OptionKind::Integer(..), &OptionValue::Number(number)) => keywords.set_item(name, number as i64),
            (_, OptionValue::Number(number)) => keywords.set_item(name, number),
            (_, OptionValue::Text(text)) => keywords.set_item(name, text),
        }?;
    }
    for (name, table) in declaration.pictures.iter().zip(tables) {
        let source = keywords.get_item(name)?;
        let class = py.import("mazehost._algorithms")?.getattr("Picture")?;
        keywords.set_item(name, class.call1((source, PyBytes::new(py, table)))?)?;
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
    fn new(carve: Py<PyAny>, declared: Declared) -> PyResult<Self> {
        let declaration = Declaration::from(declared);
        let function = Function::with_pictures(declaration.clone(), move |grid, rng, values, tables| {
            Python::attach(|py| {
                let call = |grid| {
                    let keywords = keywords(py, &declaration, values, tables)?;
                    carve.call(py, (grid, Rng(rng.clone())), Some(&keywords))
                };
                let outcome = Grid::lend(py, grid, declaration.chooses_ends, call);
                outcome.map(drop).map_err(|raised| failure(py, raised))
            })
        });
        function.map(Self).map_err(|error| PluginError::new_err(error.to_string()))
    }
}

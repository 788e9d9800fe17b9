//! An algorithm that is a function of the program itself, such as one in a scripting language.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use mazehost_plugin_api::harness::Plugin;
use mazehost_plugin_api::layout::traits;
use mazehost_plugin_api::{Grid, Rng};

use super::{CarveError, Info, OptionInfo, OptionValue};

/// What a [`Function`] says of itself. Each field is the constant of that name in a plugin's `Generator`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[expect(missing_docs, clippy::struct_excessive_bools, reason = "they mirror `Generator`")]
pub struct Declaration {
    pub summary: String,
    pub description: String,
    pub options: Vec<OptionInfo>,
    pub may_leave_forest: bool,
    pub may_make_loops: bool,
    pub exit_is_farthest: bool,
    pub needs_squares: bool,
}

/// A function that carves. [`Catalog::register`](super::Catalog::register) gives it a name. It is checked
/// as any plugin is, but always runs in this process.
#[derive(Clone)]
pub struct Function(Arc<AssertUnwindSafe<Arc<Plugin>>>);

impl Function {
    /// Wraps `carve`, which will be given a value for each declared option.
    #[expect(clippy::missing_panics_doc, reason = "only traits that this host knows are declared")]
    pub fn new(
        declaration: Declaration,
        carve: impl Fn(&mut Grid, &mut Rng, &[OptionValue]) -> Result<(), CarveError> + Send + Sync + 'static,
    ) -> Self {
        let declared =
            traits::of(declaration.may_make_loops, declaration.exit_is_farthest, declaration.needs_squares);
        let Declaration { summary, description, options, may_leave_forest, .. } = declaration;
        let info = Info::new(summary, description, options, may_leave_forest, declared)
            .expect("the traits are known");
        Self(Arc::new(AssertUnwindSafe(Arc::new(Plugin::from_fn(info, carve)))))
    }

    pub(super) fn plugin(&self) -> Arc<Plugin> {
        Arc::clone(&self.0)
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Function")
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Function {}

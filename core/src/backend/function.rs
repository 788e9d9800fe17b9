//! An algorithm that is a function of the program itself, such as one in a scripting language.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use mazehost_plugin_api::harness::Plugin;
use mazehost_plugin_api::layout::traits;
use mazehost_plugin_api::{Grid, Rng};

use super::{CarveError, Info, OptionInfo, OptionValue, PluginError};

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
    pub chooses_ends: bool,
    pub makes_tile_map: bool,
    pub walls_are_final: bool,
    pub no_default_mask: bool,
    pub usual_size: Option<(usize, usize)>,
    /// The names of those text options that are pictures.
    pub pictures: Vec<String>,
    /// Whether it is an add-on, and not a generator.
    pub is_add_on: bool,
}

/// A function that carves. [`Catalog::register`](super::Catalog::register) gives it a name. It is checked
/// as any plugin is, but always runs in this process.
#[derive(Clone)]
pub struct Function(Arc<AssertUnwindSafe<Arc<Plugin>>>);

impl Function {
    /// Wraps `carve`, which will be given a value for each declared option.
    ///
    /// # Panics
    ///
    /// Where [`with_pictures`](Self::with_pictures) fails.
    pub fn new(
        declaration: Declaration,
        carve: impl Fn(&mut Grid, &mut Rng, &[OptionValue]) -> Result<(), CarveError> + Send + Sync + 'static,
    ) -> Self {
        let function = Self::with_pictures(declaration, move |grid, rng, values, _| carve(grid, rng, values));
        function.unwrap_or_else(|error| panic!("{error}"))
    }

    /// As [`new`](Self::new), and `carve` is also given the table of each of the declared pictures.
    ///
    /// # Errors
    ///
    /// If a picture is no text option, or an add-on declares what only a generator can.
    pub fn with_pictures(
        declaration: Declaration,
        carve: impl Fn(&mut Grid, &mut Rng, &[OptionValue], &[&[u8]]) -> Result<(), CarveError>
        + Send
        + Sync
        + 'static,
    ) -> Result<Self, PluginError> {
        let declared =
            traits::of(declaration.may_make_loops, declaration.exit_is_farthest, declaration.needs_squares)
                | (u32::from(declaration.chooses_ends) * traits::CHOOSES_ENDS)
                | (u32::from(declaration.makes_tile_map) * traits::MAKES_TILE_MAP)
                | (u32::from(declaration.no_default_mask) * traits::NO_DEFAULT_MASK)
                | (u32::from(declaration.walls_are_final) * traits::WALLS_ARE_FINAL)
                | (u32::from(declaration.is_add_on) * traits::IS_ADD_ON);
        let Declaration { summary, description, options, may_leave_forest, usual_size, pictures, .. } =
            declaration;
        let info = Info::new(summary, description, options, may_leave_forest, declared)?
            .with_usual_size(usual_size.unwrap_or_default())
            .with_pictures(pictures)?;
        Ok(Self::of_plugin(Plugin::from_fn(info, carve)))
    }

    /// The plugin of a module that the program runs in an `engine` of its own.
    ///
    /// # Errors
    ///
    /// If the module fails to describe itself.
    #[cfg(any(feature = "wasm", target_family = "wasm"))]
    pub fn of_wasm(engine: impl super::wasm::Engine) -> Result<Self, PluginError> {
        super::wasm::plugin_of(engine).map(Self::of_plugin)
    }

    fn of_plugin(plugin: Plugin) -> Self {
        Self(Arc::new(AssertUnwindSafe(Arc::new(plugin))))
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

//! Plugins that the tests load are this crate's examples. Its doc tests compile the manual's code.

#[cfg(doctest)]
#[doc = include_str!("../../docs/plugins.md")]
mod plugins_page {}

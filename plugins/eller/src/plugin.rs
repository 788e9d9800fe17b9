//! The shared library `libeller.so`.

mazehost_plugin_api::export!(mazehost_eller::Eller);

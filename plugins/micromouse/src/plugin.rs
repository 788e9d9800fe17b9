//! The shared library `libmicromouse.so`.

mazehost_plugin_api::export!(mazehost_micromouse::Micromouse);

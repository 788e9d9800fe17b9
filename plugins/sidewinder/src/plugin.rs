//! The shared library `libsidewinder.so`.

mazehost_plugin_api::export!(mazehost_sidewinder::Sidewinder);

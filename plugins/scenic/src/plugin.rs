//! The shared library `libscenic.so`.

mazehost_plugin_api::export!(mazehost_scenic::Scenic);

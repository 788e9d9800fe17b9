//! The shared library `libhouston.so`.

mazehost_plugin_api::export!(mazehost_houston::Houston);

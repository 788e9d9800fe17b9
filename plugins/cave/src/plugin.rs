//! The shared library `libcave.so`.

mazehost_plugin_api::export!(mazehost_cave::Cave);

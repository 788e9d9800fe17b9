//! The shared library `libpicture.so`.

mazehost_plugin_api::export!(mazehost_picture::Picture);

//! The shared library `libblobby.so`.

mazehost_plugin_api::export!(mazehost_blobby::Blobby);

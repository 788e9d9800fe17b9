//! The shared library `libprim.so`.

mazehost_plugin_api::export!(mazehost_prim::Prim);

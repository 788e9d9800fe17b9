//! The shared library `libdfs.so`.

mazehost_plugin_api::export!(mazehost_dfs::Dfs);

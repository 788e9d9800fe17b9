//! The shared library `libbfs.so`.

mazehost_plugin_api::export!(mazehost_bfs::Bfs);

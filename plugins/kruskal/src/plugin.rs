//! The shared library `libkruskal.so`.

mazehost_plugin_api::export!(mazehost_kruskal::Kruskal);

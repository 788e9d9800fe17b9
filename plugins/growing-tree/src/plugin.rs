//! The shared library `libgrowing_tree.so`.

mazehost_plugin_api::export!(mazehost_growing_tree::GrowingTree);

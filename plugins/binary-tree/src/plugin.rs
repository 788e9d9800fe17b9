//! The shared library `libbinary_tree.so`.

mazehost_plugin_api::export!(mazehost_binary_tree::BinaryTree);

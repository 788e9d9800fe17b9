//! The shared library `librecursive_division.so`.

mazehost_plugin_api::export!(mazehost_recursive_division::RecursiveDivision);

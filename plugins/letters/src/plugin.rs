//! The shared library `libletters.so`.

mazehost_plugin_api::export_add_on!(mazehost_letters::Letters);

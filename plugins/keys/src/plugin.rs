//! The shared library `libkeys.so`.

mazehost_plugin_api::export_add_on!(mazehost_keys::Keys);

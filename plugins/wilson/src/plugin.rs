//! The shared library `libwilson.so`.

mazehost_plugin_api::export!(mazehost_wilson::Wilson);

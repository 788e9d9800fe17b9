//! The shared library `libtreasure.so`.

mazehost_plugin_api::export_add_on!(mazehost_treasure::Treasure);

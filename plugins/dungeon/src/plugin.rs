//! The shared library `libdungeon.so`.

mazehost_plugin_api::export!(mazehost_dungeon::Dungeon);

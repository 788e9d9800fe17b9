//! The shared library `liblabyrinth.so`.

mazehost_plugin_api::export!(mazehost_labyrinth::Labyrinth);

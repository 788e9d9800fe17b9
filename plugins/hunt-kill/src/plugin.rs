//! The shared library `libhunt_kill.so`.

mazehost_plugin_api::export!(mazehost_hunt_kill::HuntKill);

//! The shared library `libobstacles.so`.

mazehost_plugin_api::export!(mazehost_obstacles::Obstacles);

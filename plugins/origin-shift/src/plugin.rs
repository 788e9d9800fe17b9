//! The shared library `liborigin_shift.so`.

mazehost_plugin_api::export!(mazehost_origin_shift::OriginShift);

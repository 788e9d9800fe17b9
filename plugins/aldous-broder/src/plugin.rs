//! The shared library `libaldous_broder.so`.

mazehost_plugin_api::export!(mazehost_aldous_broder::AldousBroder);

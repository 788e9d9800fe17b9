//! The shared library `libfractal.so`.

mazehost_plugin_api::export!(mazehost_fractal::Fractal);

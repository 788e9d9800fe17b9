//! Pictures. A [`poster`] places mazes and their [`caption`]s, and each maze is a [`scene`] of shapes. A
//! format either is a [`canvas`] that takes those shapes, or has a [`painter`] turn them into pixels.

pub(crate) mod canvas;
pub(crate) mod caption;
mod cut_out;
pub(crate) mod font;
mod frame;
pub(crate) mod indexed;
mod metrics;
pub(crate) mod painter;
pub(crate) mod polyline;
pub(crate) mod poster;
mod quick_rows;
pub(crate) mod raster;
pub(crate) mod scene;
mod smooth;
mod stamps;

pub(crate) use self::frame::Frame;
pub(crate) use self::metrics::Metrics;

//! The map maker through its public interface: pictures in, maps made, files out.

mod corners;
mod decoding;
mod edited_relief;
mod making;
mod painting;
mod rasters;
mod relief;
mod shapes;
mod support;
mod tiled_maps;
mod tracing;
mod warnings;

//! The map maker through its public interface: pictures in, maps made, files out.

mod brushes;
mod climate;
mod corners;
mod decoding;
mod edited_relief;
mod heights;
mod keys;
mod making;
mod painting;
mod rasters;
mod relief;
mod resizing;
mod shapes;
mod support;
mod tiled_maps;
mod tracing;
mod warnings;
mod water;
mod world_shapes;

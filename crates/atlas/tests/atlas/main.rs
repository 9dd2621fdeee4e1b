//! The map maker through its public interface: pictures in, maps made, files out.

mod brushes;
mod climate;
mod corners;
mod decoding;
mod edited_history;
mod edited_relief;
mod gazetteer;
mod heights;
mod history;
mod keys;
mod making;
mod names;
mod painting;
mod paper;
mod rasters;
mod relief;
mod resizing;
mod shapes;
mod support;
mod table_files;
mod tiled_maps;
mod tracing;
mod warnings;
mod water;
mod world_shapes;

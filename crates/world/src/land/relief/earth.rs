//! Earth's own heights.

use std::io::Cursor;

use terra_life::Grid;

use crate::support::field::{Field, extent};
use crate::support::noise::rough;
use crate::support::task::Progress;

/// NOAA's ETOPO5 (public domain) at a quarter of a degree, equirectangular from 180°W. A sample is 0.6 of the mean and
/// 0.4 of the greatest of the nine that it covers, and 255 is the full height, on the scale of the climate's `METRES`.
fn samples() -> Field<u8> {
    const BUILT_IN: &str = "the built-in heights are an 8-bit grey PNG";
    let file = Cursor::new(include_bytes!("../../../assets/earth-heights.png"));
    let mut reader = png::Decoder::new(file).read_info().expect(BUILT_IN);
    let mut values = vec![0; reader.output_buffer_size().expect(BUILT_IN)];
    let frame = reader.next_frame(&mut values).expect(BUILT_IN);
    Field { width: frame.width as i32, height: frame.height as i32, values }
}

/// The height of each land cell of a map of the whole Earth.
pub(super) async fn heights(land: &Grid, progress: Progress) -> Field<u16> {
    let (samples, size) = (samples(), extent(land));
    let samples_a_cell = samples.width as f32 / size.0 as f32;
    let height = |x: i32, y: i32| {
        if !land.get(x, y) {
            return 0;
        }
        // Less than the steps between samples, on the plains, where it only keeps rivers from running straight.
        let unevenness = rough(0, 3, x as f32 * samples_a_cell / 3.0, y as f32 * samples_a_cell / 3.0);
        let sample = samples.stretched(size, x, y);
        ((257.0 * (sample + 0.5 + unevenness * (0.6 + 0.05 * sample))) as u16).max(1)
    };
    Field::from_fn(size, progress, height).await
}

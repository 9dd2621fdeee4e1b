//! Land from pictures: the built-in Earth, and fitting pixels to cells.

use std::io::Cursor;
use std::ops::Range;
use std::sync::LazyLock;

use terra_life::Grid;

/// Earth's usual width and height. At half this, the terrain rule drowns Japan and New Zealand.
pub const EARTH_SIZE: (u32, u32) = (720, 360);

/// Natural Earth's 1:110m land (public domain), equirectangular.
pub(crate) static EARTH: LazyLock<Grid> = LazyLock::new(|| {
    const BUILT_IN: &str = "the built-in Earth is an 8-bit RGBA PNG";
    let file = Cursor::new(include_bytes!("../../../assets/earth.png"));
    let mut reader = png::Decoder::new(file).read_info().expect(BUILT_IN);
    let mut pixels = vec![0; reader.output_buffer_size().expect(BUILT_IN)];
    let frame = reader.next_frame(&mut pixels).expect(BUILT_IN);
    Grid::from_fn(frame.width, frame.height, |x, y| {
        let pixel = &pixels[y as usize * frame.line_size + x as usize * 4..];
        pixel[3] > 128 && pixel[0] < 80
    })
});

/// The Earth's land at any size.
pub fn earth(width: u32, height: u32) -> Grid {
    resample(&EARTH, width, height)
}

/// Fits `pixels` to another size. A cell that covers several pixels is land when at least half of them are.
pub fn resample(pixels: &Grid, width: u32, height: u32) -> Grid {
    if (width, height) == (pixels.width(), pixels.height()) {
        return pixels.clone();
    }
    let columns: Vec<_> = (0..width).map(|x| covered(x, width, pixels.width())).collect();
    let rows: Vec<_> = (0..height).map(|y| covered(y, height, pixels.height())).collect();
    Grid::from_fn(width, height, |x, y| {
        let (columns, rows) = (&columns[x as usize], &rows[y as usize]);
        let land: usize = rows.clone().map(|y| columns.clone().filter(|&x| pixels.get(x, y)).count()).sum();
        2 * land >= columns.len() * rows.len()
    })
}

/// The pixels that cell number `cell` of `cells` covers: at least one.
fn covered(cell: u32, cells: u32, pixels: u32) -> Range<i32> {
    let edge = |cell: u32| (u64::from(cell) * u64::from(pixels) / u64::from(cells)) as i32;
    edge(cell)..edge(cell + 1).max(edge(cell) + 1)
}

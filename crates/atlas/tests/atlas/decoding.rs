//! Every encoding gives the same land, and a file that cannot be read says why.

use std::fs;
use std::path::{Path, PathBuf};

use image::{ImageBuffer, ImageFormat, Rgba, imageops};
use terra_atlas::{Error, LandMode, Source};
use terra_life::Grid;

use crate::support::{differences, encode, land_in, make, png};

const PIXELS_A_CELL: i32 = 8;

/// The files that `pictures/make` wrote, and an SVG of the same shape.
fn pictures() -> Vec<(PathBuf, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/atlas/pictures");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|end| end != "cells"));
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

fn shape() -> Grid {
    let rows: Vec<_> = include_str!("pictures/shape.cells").lines().map(str::as_bytes).collect();
    Grid::from_fn(64, 40, |x, y| rows[(y / PIXELS_A_CELL) as usize][(x / PIXELS_A_CELL) as usize] == b'O')
}

fn refusal(file: &[u8]) -> Error {
    Source::open(file).err().expect("the file is refused")
}

#[test]
fn every_encoding_gives_the_same_land() {
    let pictures = pictures();
    assert_eq!(pictures.len(), 26);
    for (path, file) in pictures {
        for mode in [LandMode::Dark, LandMode::Auto] {
            assert_eq!(differences(&land_in(&file, mode, false), &shape()), 0, "{path:?} read as {mode:?}");
        }
    }
}

#[test]
fn a_photograph_is_turned_as_its_exif_says() {
    let upright = image::load_from_memory(include_bytes!("pictures/rgb.png")).unwrap().to_rgb8();
    let mirrored = imageops::flip_horizontal(&upright);
    let as_stored = [
        upright.clone(),
        mirrored.clone(),
        imageops::rotate180(&upright),
        imageops::rotate180(&mirrored),
        imageops::rotate270(&mirrored),
        imageops::rotate270(&upright),
        imageops::rotate90(&mirrored),
        imageops::rotate90(&upright),
    ];
    for (orientation, pixels) in (1..).zip(as_stored) {
        let tag = [0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0];
        let segment = [&b"\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01"[..], &tag, &[0; 4]].concat();
        let mut file = encode(pixels, ImageFormat::Jpeg);
        file.splice(2..2, segment);
        assert_eq!(land_in(&file, LandMode::Dark, false), shape(), "orientation {orientation}");
    }
}

#[test]
fn land_is_alpha_over_128_and_red_under_80_at_either_depth() {
    let pixels = [[79, 255, 255, 255], [80, 0, 0, 255], [0, 0, 0, 129], [0, 0, 0, 128]];
    let deep = ImageBuffer::from_fn(4, 1, |x, _| Rgba(pixels[x as usize].map(|value| u16::from(value) * 257)));
    for file in [png(4, 1, |x, _| pixels[x as usize]), encode(deep, ImageFormat::Png)] {
        assert_eq!(land_in(&file, LandMode::Dark, false), Grid::from_fn(4, 1, |x, _| x % 2 == 0));
    }
}

#[test]
fn a_large_picture_is_brought_down_and_half_its_pixels_make_a_cell_land() {
    // Blocks of 2 × 2 pixels, of which none to all four are black in turn.
    let file = png(2048, 8, |x, y| if x % 2 + 2 * (y % 2) < x / 2 % 5 { [0, 0, 0, 255] } else { [255; 4] });
    assert_eq!(land_in(&file, LandMode::Dark, false), Grid::from_fn(1024, 4, |x, _| x % 5 >= 2));
    let whole = make(Source::open(&file).unwrap(), |recipe| recipe.size = Some((2048, 8)));
    assert_eq!(whole.land().width(), 2048);
}

#[test]
fn an_svg_is_drawn_anew_for_a_larger_map_and_reads_in_any_unicode() {
    let drawing = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><circle cx="2" cy="2" r="2"/></svg>"#;
    let wide: Vec<u8> = format!("\u{FEFF}{drawing}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let disc = Grid::from_fn(200, 200, |x, y| (2 * x - 199).pow(2) + (2 * y - 199).pow(2) < 200 * 200);
    for file in [drawing.into(), format!("\u{FEFF}\r\n{drawing}").into_bytes(), wide] {
        let map = make(Source::open(&file).unwrap(), |recipe| recipe.size = Some((200, 200)));
        assert!(differences(map.land(), &disc) < 100);
    }
}

#[test]
fn a_cut_picture_is_refused_or_else_read_whole() {
    for (path, file) in pictures() {
        assert!(matches!(refusal(&file[..file.len() * 2 / 3]), Error::DamagedPicture(_)), "{path:?}");
        for length in (0..file.len()).step_by(file.len() / 60 + 1) {
            if let Ok(source) = Source::open(&file[..length]) {
                assert_eq!(differences(make(source, |_| {}).land(), &shape()), 0, "{path:?} cut at {length}");
            }
        }
    }
}

#[test]
fn a_file_that_is_no_picture_is_refused_by_kind() {
    assert!(matches!(refusal(b""), Error::EmptyFile));
    for file in [&b"Dear diary,\nToday I drew a map.\n"[..], b"<html><body>404</body></html>", &[0; 100]] {
        assert!(matches!(refusal(file), Error::UnknownFile));
    }
    for (file, kind) in
        [(&b"II*\0\x08\0\0\0"[..], "TIFF"), (b"\0\0\0\x18ftypheic\0\0\0\0", "HEIC"), (b"%PDF-1.7\n", "PDF")]
    {
        assert!(matches!(refusal(file), Error::UnsupportedPicture(name) if name == kind));
    }
}

/// These files are a few bytes long, so they can only be refused for what their headers claim.
#[test]
fn a_picture_past_the_limit_is_refused_before_it_is_decoded() {
    let mut png = Vec::new();
    png::Encoder::new(&mut png, 60_000, 60_000).write_header().unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
    let mut gif = include_bytes!("pictures/plain.gif").to_vec();
    gif[6..10].fill(0xEE);
    let mut bmp = include_bytes!("pictures/rgb.bmp").to_vec();
    bmp[18..26].copy_from_slice([30_000_u32.to_le_bytes(); 2].as_flattened());
    let mut jpeg = include_bytes!("pictures/baseline.jpg").to_vec();
    let frame = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    jpeg[frame + 5..frame + 9].fill(0xEE);
    let svg = br#"<svg xmlns="http://www.w3.org/2000/svg" width="1e9" height="1e9"/>"#.to_vec();
    for file in [png, gif, bmp, jpeg, svg] {
        let error = refusal(&file);
        assert!(matches!(error, Error::PictureTooLarge(Some(_))), "{error}");
    }
}

/// A square of 4 cells, copied ten times over at each level.
fn nested_copies(levels: usize) -> String {
    let level =
        |level| format!(r##"<g id="g{level}">{}</g>"##, format!(r##"<use href="#g{}"/>"##, level - 1).repeat(10));
    let groups: String = (1..=levels).map(level).collect();
    svg(&format!(r##"<defs><rect id="g0" width="2" height="2"/>{groups}</defs><use href="#g{levels}"/>"##))
}

fn svg(contents: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{contents}</svg>"#)
}

#[test]
fn an_svg_that_multiplies_its_shapes_is_refused_with_the_limit() {
    for levels in [5, 30] {
        let refusal = Source::open(nested_copies(levels).as_bytes()).err().unwrap().to_string();
        assert!(refusal.contains("<use>") && refusal.contains("the limit is 50000"), "{refusal}");
    }
    let symbols = format!(r##"<rect id="a" width="2" height="2"/>{}"##, r##"<use href="#a"/>"##.repeat(51_000));
    let inside_itself = r##"<g id="a"><rect width="2" height="2"/><use href="#a"/></g>"##;
    for drawing in [nested_copies(3), svg(&symbols), svg(inside_itself)] {
        assert_eq!(land_in(drawing.as_bytes(), LandMode::Dark, false).population(), 4);
    }
}

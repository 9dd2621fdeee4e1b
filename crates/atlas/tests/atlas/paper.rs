//! Pictures on paper, their frames and their lettering. `.ci/checks/print` has poppler read the PDFs.

use std::io::Cursor;

use image::RgbImage;
use terra_atlas::{Error, Format, GridShape, Map, Painting, Paper, PaperSize, Source, Style};

use crate::support::{export, island, look, make};

const TOUCHES_EDGE: &[u8] = include_bytes!("land-pictures/touches-edge.png");

fn picture(map: &Map, painting: Painting) -> RgbImage {
    image::load_from_memory(&export(map, Format::Png(painting)).main).unwrap().into()
}

fn paper(size: &str, dpi: u32, margin: f32) -> Paper {
    let mut paper = Paper::default();
    (paper.size, paper.dpi, paper.margin) = (size.parse().unwrap(), dpi, margin);
    paper
}

#[test]
fn a_picture_fills_its_sheet_up_to_the_margin_and_the_sheet_is_turned_to_suit() {
    // At 127 dots an inch, a millimetre is five dots.
    let look = look(|look| look.paper = Some(paper("a6", 127, 8.0)));
    let wide = picture(&island(7), look.clone());
    assert_eq!(wide.dimensions(), (740, 525));
    let inked = Vec::from_iter((0..740).filter(|&x| wide.get_pixel(x, 262).0 != [255; 3]));
    assert!((40..=41).contains(&inked[0]) && (698..=699).contains(&inked[inked.len() - 1]), "{inked:?}");

    let tall = export(&make(Source::Island, |recipe| recipe.size = Some((60, 90))), Format::Png(look)).main;
    let info = png::Decoder::new(Cursor::new(tall)).read_info().unwrap().info().clone();
    assert_eq!((info.size(), info.pixel_dims.map(|dots| dots.xppu)), ((525, 740), Some(5_000)));
}

#[test]
fn paper_is_named_or_measured_and_what_cannot_be_printed_is_refused() {
    let size = |text: &str| text.parse::<PaperSize>().ok();
    assert_eq!([size("29.7x42cm"), size(" 420 × 297 MM"), size("8.5x11in")], [size("A3"), size("a3"), size("LETTER")]);
    assert!(
        size("A3").is_some() && ["A9", "300x400", "1x400mm", "NaNx400mm", ""].iter().all(|text| size(text).is_none())
    );
    for paper in [paper("A4", 29, 10.0), paper("A6", 300, 45.0), paper("A4", 300, f32::NAN), paper("A0", 1200, 10.0)] {
        assert!(matches!(Format::Pdf.check(&look(|look| look.paper = Some(paper)), (192, 108)), Err(Error::Paper(_))));
    }
}

#[test]
fn the_frame_goes_outside_a_map_whose_land_touches_its_edge() {
    let parchment = look(|look| (look.style, look.scale) = (Style::Parchment, Some(4)));
    assert_eq!(picture(&island(7), parchment.clone()).dimensions(), (768, 432));
    let map = make(Source::open(TOUCHES_EDGE).unwrap(), |_| {});
    let (framed, (width, height)) = (picture(&map, parchment), (4 * map.land().width(), 4 * map.land().height()));
    let outset = (framed.width() - width) / 2;
    assert!(outset > 0 && framed.height() == height + 2 * outset);
    // The frame's rules are the only long straight lines of ink.
    let is_ruled =
        |x: u32| (0..framed.height()).filter(|&y| framed.get_pixel(x, y)[0] < 130).count() as u32 > height / 2;
    let rules = Vec::from_iter((0..framed.width()).filter(|&x| is_ruled(x)));
    assert!(!rules.is_empty() && rules.iter().all(|x| !(outset..outset + width).contains(x)), "{rules:?}");
}

#[test]
fn a_grid_s_size_in_pixels_is_given() {
    let gridded = |grid| Format::Png(look(|look| (look.grid, look.grid_size, look.scale) = (grid, Some(7), Some(2))));
    let sizes = [None, Some(GridShape::FlatHex)].map(|grid| export(&island(7), gridded(grid)).grid_pixels());
    assert_eq!(sizes, [None, Some(14.0)]);
}

#[test]
fn a_title_that_no_font_can_letter_is_named() {
    // Unicode has given these two code points no letter.
    for (title, is_lettered) in [("Ἰθάκη и Île", true), ("A\u{378}\u{379}", false)] {
        let file = export(&island(7), Format::Png(look(|look| (look.title, look.scale) = (title.into(), Some(2)))));
        assert_eq!(file.unlettered, Vec::from_iter((!is_lettered).then_some(title)));
    }
}

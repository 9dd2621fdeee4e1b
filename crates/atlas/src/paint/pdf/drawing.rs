//! Marks and text as a PDF's drawing commands, with y down as in a picture.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Rect, Ref, Str, TextStr};
use resvg::tiny_skia::{Path, PathSegment, Point};

use super::fonts::EM;
use super::writer::{PAGE_TREE, RESOURCES, Writer, deflated, name};
use crate::paint::lettering::Writing;
use crate::paint::marks::{Mark, Marks};
use crate::palette::Colour;

pub(super) struct Drawing<'a> {
    pub writer: &'a mut Writer,
    pub content: Content,
    /// The opacity in force, if that is known.
    opacity: Option<u8>,
}

/// To a hundredth, which keeps the file short.
fn short(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

pub(super) fn trace(content: &mut Content, path: &Path) {
    let mut last = Point::zero();
    for segment in path.segments() {
        let toward = |from: Point, to: Point| Point::from_xy((from.x + 2.0 * to.x) / 3.0, (from.y + 2.0 * to.y) / 3.0);
        let (first, second, end) = match segment {
            PathSegment::MoveTo(to) | PathSegment::LineTo(to) => {
                let draw = if segment == PathSegment::MoveTo(to) { Content::move_to } else { Content::line_to };
                draw(content, short(to.x), short(to.y));
                last = to;
                continue;
            }
            PathSegment::Close => {
                content.close_path();
                continue;
            }
            PathSegment::QuadTo(control, end) => (toward(last, control), toward(end, control), end),
            PathSegment::CubicTo(first, second, end) => (first, second, end),
        };
        content.cubic_to(short(first.x), short(first.y), short(second.x), short(second.y), short(end.x), short(end.y));
        last = end;
    }
}

impl<'a> Drawing<'a> {
    pub fn new(writer: &'a mut Writer) -> Self {
        let mut content = Content::new();
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        Self { writer, content, opacity: None }
    }

    /// In points from the top left corner of a page of this size.
    pub fn on_page(writer: &'a mut Writer, (_, height): (f32, f32)) -> Self {
        let mut drawing = Self::new(writer);
        drawing.content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height]);
        drawing
    }

    /// Goes back to the state that was last saved.
    pub fn restore(&mut self) {
        self.content.restore_state();
        self.opacity = None;
    }

    /// Shows a picture or another drawing.
    pub fn place(&mut self, object: Ref, placing: [f32; 6]) {
        self.writer.objects.insert(object);
        self.content.save_state().transform(placing).x_object(Name(&name('X', object.get()))).restore_state();
    }

    fn set_opacity(&mut self, opacity: u8) {
        if self.opacity.replace(opacity) != Some(opacity) {
            self.writer.opacities.insert(opacity);
            self.content.set_parameters(Name(&name('G', opacity)));
        }
    }

    pub fn marks(&mut self, marks: &Marks) {
        for Mark { path, colour: [red, green, blue, opacity], width, writing } in &marks.0 {
            let colour @ [red, green, blue] = [red, green, blue].map(|&channel| short(f32::from(channel) / 255.0));
            if let Some(writing) = writing {
                // Letters that are spaced out or bent would else be read as many words.
                let mut span = self.content.begin_marked_content_with_properties(Name(b"Span"));
                span.properties().actual_text(TextStr(&writing.text));
                span.finish();
                self.text(writing, colour);
                self.content.end_marked_content();
                continue;
            }
            self.set_opacity(*opacity);
            match *width {
                Some(width) => self.content.set_stroke_rgb(red, green, blue).set_line_width(short(width)),
                None => self.content.set_fill_rgb(red, green, blue),
            };
            trace(&mut self.content, path);
            if width.is_some() {
                self.content.stroke()
            } else {
                self.content.fill_nonzero()
            };
        }
    }

    pub fn text(&mut self, writing: &Writing, [red, green, blue]: Colour) {
        self.set_opacity(u8::MAX);
        let glyphs = writing.glyphs.iter().map(|(glyph, at, heading)| (self.writer.fonts.code(glyph), *at, *heading));
        let glyphs: Vec<_> = glyphs.collect();
        self.content.set_fill_rgb(red, green, blue).begin_text();
        let is_level = |heading: (f32, f32)| heading == (1.0, 0.0);
        for run in glyphs
            .chunk_by(|one, next| one.0.0 == next.0.0 && one.1.1 == next.1.1 && is_level(one.2) && is_level(next.2))
        {
            let ((font, ..), (x, y), (along, across)) = run[0];
            self.content.set_font(Name(&name('F', font)), writing.size);
            self.content.set_text_matrix([along, across, across, -along, short(x), short(y)]);
            let (mut shown, mut reached) = (self.content.show_positioned(), x);
            let mut items = shown.items();
            for &((_, code, advance), (x, _), _) in run {
                let overshoot = ((reached - x) / writing.size * EM).round();
                if overshoot != 0.0 {
                    items.adjust(overshoot);
                }
                items.show(Str(&[code]));
                reached += (advance - overshoot / EM) * writing.size;
            }
        }
        self.content.end_text();
    }

    pub fn into_form(self, bounds: Rect) -> Ref {
        let (id, bytes) = (self.writer.new_id(), deflated(&self.content.finish()));
        let mut form = self.writer.pdf.form_xobject(id, &bytes);
        form.bbox(bounds).filter(Filter::FlateDecode).pair(Name(b"Resources"), RESOURCES);
        id
    }

    pub fn into_page(self, (width, height): (f32, f32)) {
        let (id, contents) = (self.writer.new_id(), self.writer.new_id());
        self.writer.pdf.stream(contents, &deflated(&self.content.finish())).filter(Filter::FlateDecode);
        let mut page = self.writer.pdf.page(id);
        page.parent(PAGE_TREE).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        page.pair(Name(b"Resources"), RESOURCES);
        self.writer.pages.push(id);
    }
}

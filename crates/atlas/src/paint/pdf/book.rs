//! The gazetteer, set in columns. Lengths here are in points.

use super::drawing::Drawing;
use super::writer::Writer;
use crate::gazetteer::{Entry, Gazetteer, Sentence};
use crate::paint::lettering::{Lettering, Writing};
use crate::paint::parchment::{INK, RED_INK};
use crate::palette::{Colour, rgb};
use crate::task::Progress;

const MARGIN: f32 = 46.0;
const GUTTER: f32 = 22.0;
const NARROWEST_COLUMN: f32 = 225.0;
const LINE_SPACING: f32 = 1.36;

#[derive(Clone, Copy)]
struct Manner {
    lettering: Lettering,
    colour: Colour,
    room_above: f32,
}

const fn manner(size: f32, italic: bool, colour: Colour, room_above: f32) -> Manner {
    Manner { lettering: Lettering { size, spacing: 0.0, italic }, colour, room_above }
}

const TITLE: Manner = manner(23.0, false, INK, 0.0);
const CHAPTER: Manner = manner(17.0, false, INK, 20.0);
const NAME: Manner = manner(12.5, false, RED_INK, 11.0);
const FACTS: Manner = manner(8.5, true, rgb(0x5E5142), 0.0);
const PROSE: Manner = manner(9.5, false, rgb(0x221C16), 2.5);

/// A line that has yet to be placed.
type Row = (String, Manner);

struct Book {
    size: (f32, f32),
    columns: usize,
    column_width: f32,
    pages: Vec<Vec<(Writing, Colour)>>,
    /// The column that is being filled, counted from the first page's first, and how far down it.
    column: usize,
    depth: f32,
}

pub(super) async fn add(writer: &mut Writer, gazetteer: &Gazetteer, size: (f32, f32), progress: Progress) {
    let columns = (((size.0 - 2.0 * MARGIN + GUTTER) / (NARROWEST_COLUMN + GUTTER)) as usize).max(1);
    let column_width = (size.0 - 2.0 * MARGIN + GUTTER) / columns as f32 - GUTTER;
    let mut book = Book { size, columns, column_width, pages: Vec::new(), column: 0, depth: 0.0 };
    book.place(&[book.rows(&gazetteer.title, TITLE), book.rows(&gazetteer.preface, PROSE)].concat());
    for (number, chapter) in gazetteer.chapters.iter().enumerate() {
        for (done, entry) in chapter.entries.iter().enumerate() {
            let heading = if done == 0 { book.rows(chapter.title, CHAPTER) } else { Vec::new() };
            let page = writer.pages.len() + book.place(&[heading, book.entry(entry)].concat());
            writer.bookmarks.extend((done == 0).then_some((chapter.title, page)));
            progress.nth(number, gazetteer.chapters.len()).at(done as i32, chapter.entries.len() as i32).await;
        }
    }
    for (number, page) in (1..).zip(book.pages) {
        let mut drawing = Drawing::on_page(writer, size);
        page.iter().for_each(|(writing, colour)| drawing.text(writing, *colour));
        let footer = FACTS.lettering.set(&format!("{number}"));
        drawing.text(&footer.around((size.0 / 2.0, size.1 - MARGIN / 2.0 - 4.0)), FACTS.colour);
        drawing.into_page(size);
    }
}

impl Book {
    fn rows(&self, text: &str, manner: Manner) -> Vec<Row> {
        let lines = manner.lettering.wrapped(text, self.column_width).into_iter().enumerate();
        lines
            .map(|(index, line)| (line, if index == 0 { manner } else { Manner { room_above: 0.0, ..manner } }))
            .collect()
    }

    fn entry(&self, entry: &Entry) -> Vec<Row> {
        let mut rows = [self.rows(&entry.name, NAME), self.rows(&entry.summary, FACTS)].concat();
        rows.extend(self.rows(&Sentence::joined(&entry.story), PROSE));
        rows.extend(self.rows(&entry.neighbours, Manner { room_above: 2.0, ..FACTS }));
        rows
    }

    /// Keeps them in one column, unless that would leave much of the last one empty. Returns the page that they start on.
    fn place(&mut self, rows: &[Row]) -> usize {
        const KEPT_TOGETHER: usize = 12;
        let (height, room) =
            (|(_, manner): &Row| manner.room_above + LINE_SPACING * manner.lettering.size, self.size.1 - 2.0 * MARGIN);
        let kept = if rows.len() <= KEPT_TOGETHER { rows } else { &rows[..KEPT_TOGETHER / 2] };
        if self.depth > 0.0 && self.depth + kept.iter().map(height).sum::<f32>() > room {
            (self.column, self.depth) = (self.column + 1, 0.0);
        }
        let first_page = self.column / self.columns;
        for row @ (text, manner) in rows {
            if self.depth + height(row) > room {
                (self.column, self.depth) = (self.column + 1, 0.0);
            }
            self.depth += height(row) - if self.depth == 0.0 { manner.room_above } else { 0.0 };
            let left = MARGIN + (self.column % self.columns) as f32 * (self.column_width + GUTTER);
            let writing = manner.lettering.set(text).from((left, MARGIN + self.depth - 0.35 * manner.lettering.size));
            self.pages.resize_with(self.column / self.columns + 1, Vec::new);
            self.pages[self.column / self.columns].push((writing, manner.colour));
        }
        first_page
    }
}

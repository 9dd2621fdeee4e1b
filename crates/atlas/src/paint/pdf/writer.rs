//! The file itself: its objects, its pages, and the one list of resources that they all share.

use std::collections::BTreeSet;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Finish, Name, Pdf, Ref, TextStr};

use super::fonts::Fonts;

pub(super) const PAGE_TREE: Ref = Ref::new(1);
pub(super) const RESOURCES: Ref = Ref::new(2);

pub(super) struct Writer {
    pub pdf: Pdf,
    next_id: Ref,
    pub pages: Vec<Ref>,
    pub fonts: Fonts,
    /// The pictures and drawings, and the opacities, that anything uses.
    pub objects: BTreeSet<Ref>,
    pub opacities: BTreeSet<u8>,
    /// Each with its page.
    pub bookmarks: Vec<(&'static str, usize)>,
}

pub(super) fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes any write")
}

/// What a resource is called: a letter for its kind, and its number.
pub(super) fn name(kind: char, number: impl std::fmt::Display) -> Vec<u8> {
    format!("{kind}{number}").into_bytes()
}

impl Writer {
    pub fn new() -> Self {
        Self {
            pdf: Pdf::new(),
            next_id: RESOURCES.next(),
            pages: Vec::new(),
            fonts: Fonts::default(),
            objects: BTreeSet::new(),
            opacities: BTreeSet::new(),
            bookmarks: Vec::new(),
        }
    }

    pub fn new_id(&mut self) -> Ref {
        self.next_id.bump()
    }

    pub fn finish(mut self, title: &str) -> Vec<u8> {
        let fonts = std::mem::take(&mut self.fonts).write(&mut self);
        let mut resources = self.pdf.indirect(RESOURCES).start::<pdf_writer::writers::Resources>();
        let mut list = resources.fonts();
        fonts.iter().enumerate().for_each(|(number, id)| _ = list.pair(Name(&name('F', number)), id));
        list.finish();
        let mut objects = resources.x_objects();
        self.objects.iter().for_each(|id| _ = objects.pair(Name(&name('X', id.get())), id));
        objects.finish();
        let mut states = resources.ext_g_states();
        for &opacity in &self.opacities {
            let mut state = states.insert(Name(&name('G', opacity))).start::<pdf_writer::writers::ExtGraphicsState>();
            state.non_stroking_alpha(f32::from(opacity) / 255.0).stroking_alpha(f32::from(opacity) / 255.0);
        }
        states.finish();
        resources.finish();

        self.pdf.pages(PAGE_TREE).count(self.pages.len() as i32).kids(self.pages.iter().copied());
        let (catalog, facts, outline) = (self.new_id(), self.new_id(), self.write_bookmarks());
        let mut catalog = self.pdf.catalog(catalog);
        catalog.pages(PAGE_TREE);
        outline.into_iter().for_each(|outline| _ = catalog.outlines(outline));
        catalog.finish();
        let mut facts = self.pdf.document_info(facts);
        facts.producer(TextStr("Terra"));
        if !title.is_empty() {
            facts.title(TextStr(title));
        }
        facts.finish();
        self.pdf.finish()
    }

    fn write_bookmarks(&mut self) -> Option<Ref> {
        let ids: Vec<_> = (0..self.bookmarks.len()).map(|_| self.next_id.bump()).collect();
        let (first, last, outline) = (*ids.first()?, *ids.last()?, self.new_id());
        self.pdf.outline(outline).first(first).last(last).count(ids.len() as i32);
        for (index, &(title, page)) in self.bookmarks.iter().enumerate() {
            let mut item = self.pdf.outline_item(ids[index]);
            item.title(TextStr(title)).parent(outline);
            ids[..index].last().into_iter().for_each(|&before| _ = item.prev(before));
            ids.get(index + 1).into_iter().for_each(|&after| _ = item.next(after));
            item.dest().page(self.pages[page]).fit();
        }
        Some(outline)
    }
}

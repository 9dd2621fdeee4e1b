//! Reading what a level tells its player.

use toml::Spanned;

use super::file::{LessonFile, LevelFile};
use super::text::{Reader, Result};
use crate::model::{Cell, Rect, Time};
use crate::rules::Rules;
use crate::steward::{Guide, Teaching};

/// Of hints and of lessons, each.
const MOST_SENTENCES: usize = 50;

impl Reader {
    pub fn guide(&self, file: &LevelFile, bounds: Rect, rules: &Rules) -> Result<Guide> {
        if let Some(extra) =
            file.hints.get(MOST_SENTENCES).or(file.lesson.get(MOST_SENTENCES).map(|last| &last.get_ref().text))
        {
            return Err(self.blame(extra, format!("a level has at most {MOST_SENTENCES} hints and as many lessons")));
        }
        Ok(Guide {
            name: None,
            blurb: file.blurb.as_ref().map(|blurb| self.one_line(blurb)).transpose()?,
            hints: file.hints.iter().map(|hint| self.one_line(hint)).collect::<Result<_>>()?,
            lessons: file.lesson.iter().map(|entry| self.lesson(entry, bounds, rules)).collect::<Result<_>>()?,
            view: file.view.as_ref().map(|view| self.view(view, bounds)).transpose()?,
        })
    }

    fn lesson(&self, entry: &Spanned<LessonFile>, bounds: Rect, rules: &Rules) -> Result<Teaching> {
        let LessonFile { ref text, tick, on, x, y, tool } = *entry.get_ref();
        if x.is_some() != y.is_some() {
            return Err(self.blame(entry, "a lesson that points at a cell needs both x and y"));
        }
        let (at, tick) = (x.zip(y).map(|(x, y)| Cell::new(x, y)), tick.unwrap_or(Time(0)));
        self.check_on_map(entry, at, bounds)?;
        self.check_in_time(entry, tick.0, rules)?;
        Ok(Teaching { text: self.one_line(text)?, tick, on, at, tool })
    }

    fn view(&self, view: &Spanned<[i32; 4]>, bounds: Rect) -> Result<Rect> {
        let [x, y, width, height] = *view.get_ref();
        let cause = format!("view is [x, y, width, height] inside the map's {}×{} cells", bounds.width, bounds.height);
        Some(Rect::new(x, y, width, height))
            .filter(|&area| bounds.encloses(area))
            .ok_or_else(|| self.blame(view, cause))
    }
}

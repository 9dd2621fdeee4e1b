//! A small picture of a map, to choose it by.

use terra_world::generate;

use crate::Error;
use crate::chart::Chart;
use crate::field::extent;
use crate::map::Map;
use crate::paint::{self, Page, Painting};
use crate::picture::Picture;
use crate::size::fitted;
use crate::task::Task;

impl Map {
    /// A picture of it with no side over `longest`. A larger map that is bare land is shrunk before it is surveyed, so
    /// its hills and rivers differ.
    pub fn preview(self, painting: Painting, longest: u32) -> Task<Result<Picture, Error>> {
        Task::new(|progress| async move {
            let (whole, size) = (extent(&self.land), fitted((self.land.width(), self.land.height()), longest.max(1)));
            let land = generate::resample(&self.land, size.0, size.1);
            let world = match &self.world {
                Some(world) if extent(&land) != whole => Some(world.resized(&land, progress.part(0.0, 0.2)).await),
                world => world.clone(),
            };
            let chart = Chart::new(Self { land, world, ..self }.into_world(), progress.part(0.2, 0.3)).await;
            let painting = painting.for_cells_grown_by(f64::from(whole.0.max(whole.1)) / f64::from(size.0.max(size.1)));
            let scale = (longest / size.0.max(size.1)).max(1);
            let page = Page::at_scale(&chart, &painting, scale);
            Picture::decode(&paint::picture(&page, &painting, progress.part(0.3, 1.0)).await)
        })
    }
}

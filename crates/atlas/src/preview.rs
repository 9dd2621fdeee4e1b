//! A small picture of a map, to choose it by.

use terra_world::{Cell, generate};

use crate::Error;
use crate::chart::{self, Chart};
use crate::field::extent;
use crate::map::Map;
use crate::paint::{self, Painting};
use crate::picture::Picture;
use crate::size::{fitted, resized};
use crate::task::Task;

impl Map {
    /// A picture of it with no side over `longest`. A larger map is shrunk first, so its hills and rivers differ.
    pub fn preview(self, painting: Painting, longest: u32) -> Task<Result<Picture, Error>> {
        Task::new(|progress| async move {
            let (whole, size) = (extent(&self.land), fitted((self.land.width(), self.land.height()), longest.max(1)));
            let mut places = self.world.as_ref().map(chart::places).unwrap_or_default();
            let is_shrunk = size != (self.land.width(), self.land.height());
            let small = Self {
                land: generate::resample(&self.land, size.0, size.1),
                world: self.world.filter(|_| !is_shrunk),
                ..self
            };
            let mut chart = Chart::new(small.into_world(), progress.part(0.0, 0.3)).await;
            for place in &mut places {
                Cell { x: place.x, y: place.y } = resized(Cell::new(place.x, place.y), whole, extent(&chart.land));
            }
            chart.places = places;
            let painting = painting.for_cells_grown_by(f64::from(whole.0.max(whole.1)) / f64::from(size.0.max(size.1)));
            let scale = (longest / size.0.max(size.1)).max(1);
            Picture::decode(&paint::picture(&chart, &painting, scale, progress.part(0.3, 1.0)).await)
        })
    }
}

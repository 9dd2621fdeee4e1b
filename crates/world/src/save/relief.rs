//! What a save holds of the relief beside the batches: the cells of its basis, and the retouches. Each may be empty.

use std::sync::Arc;

use crate::land::relief::{Basis, Zone};
use crate::land::{Map, Retouch};
use crate::model::Cell;
use crate::support::field::Field;

#[derive(Default)]
pub(super) struct ReliefPlanes {
    /// Each sample less the one before it: all the low bytes, and then all the high ones.
    sample_steps: Vec<u8>,
    zones: Vec<u8>,
    moisture: Vec<u8>,
    /// In postcard, one after another: the step across and down from the last retouched cell, and the retouch.
    retouches: Vec<u8>,
}

impl ReliefPlanes {
    /// Each plane, with its name in a save.
    pub fn named(&mut self) -> [(&'static str, &mut Vec<u8>); 4] {
        [
            ("sample_steps", &mut self.sample_steps),
            ("zones", &mut self.zones),
            ("moisture", &mut self.moisture),
            ("retouches", &mut self.retouches),
        ]
    }

    pub fn of(map: &Map) -> Self {
        let Basis { samples, zones, moisture, .. } = &**map.basis();
        let samples = samples.as_ref().map_or(&[][..], |samples| &samples.values);
        let steps = || samples.iter().zip([&0].into_iter().chain(samples)).map(|(new, old)| new.wrapping_sub(*old));
        let (mut retouches, mut last) = (Vec::new(), Cell::default());
        for (cell, retouch) in map.retouches().iter() {
            let entry = (cell.x - last.x, cell.y - last.y, retouch);
            retouches = postcard::to_extend(&entry, retouches).expect("plain data always serialises");
            last = cell;
        }
        Self {
            sample_steps: steps().map(|step| step as u8).chain(steps().map(|step| (step >> 8) as u8)).collect(),
            zones: zones.iter().flat_map(|zones| &zones.values).map(|zone| zone.0).collect(),
            moisture: moisture.as_ref().map_or(Vec::new(), |moisture| moisture.values.clone()),
            retouches,
        }
    }

    /// Gives a map these cells, and the rest of its basis.
    pub fn lay_on(self, map: &mut Map, basis: Basis) -> Result<(), &'static str> {
        if !basis.climate.is_none_or(|climate| climate.is_possible()) {
            return Err("its climate is impossible");
        }
        let (low, high) = self.sample_steps.split_at(self.sample_steps.len() / 2);
        let samples = low.iter().zip(high).scan(0_u16, |sample, (&low, &high)| {
            *sample = sample.wrapping_add(u16::from_le_bytes([low, high]));
            Some(*sample)
        });
        let samples = field(samples.collect(), map)?;
        let zones = field(self.zones.into_iter().map(Zone).collect(), map)?;
        map.set_basis(Basis { samples, zones, moisture: field(self.moisture, map)?, ..basis });
        retouch(map, &self.retouches).ok_or("something that was drawn on it is impossible")?;
        map.take_reshaped();
        Ok(())
    }
}

fn field<T>(values: Vec<T>, map: &Map) -> Result<Option<Arc<Field<T>>>, &'static str> {
    let bounds = map.bounds();
    match values.len() as i64 {
        0 => Ok(None),
        cells if cells == bounds.area() => {
            Ok(Some(Arc::new(Field { width: bounds.width, height: bounds.height, values })))
        }
        _ => Err("its heights or its cover do not fill its size"),
    }
}

fn retouch(map: &mut Map, mut entries: &[u8]) -> Option<()> {
    let mut cell = Cell::default();
    while !entries.is_empty() {
        let ((dx, dy, retouch), rest) = postcard::take_from_bytes::<(i32, i32, Retouch)>(entries).ok()?;
        cell = Cell::new(cell.x.checked_add(dx)?, cell.y.checked_add(dy)?);
        (map.bounds().contains(cell) && retouch.is_possible()).then_some(())?;
        map.edit_retouch(cell, |own| *own = retouch);
        entries = rest;
    }
    Some(())
}

//! How much of a ray is left after the geometry that it passes through.

use crate::geometry::level::Crossing;
use crate::geometry::ray::Ray;
use crate::record::scenery::{Scenery, SceneryScratch, Surface, SurfaceHit};
use crate::record::timeline::Moment;
use alloc::{string::String, vec::Vec};

#[derive(Default)]
pub struct Passage {
    crossings: Vec<Crossing<Surface>>,
    /// Where the ray enters each thing that it gets through, and the share of its power that this takes.
    costs: Vec<(f32, f64)>,
    /// What it does not get through.
    pub stop: Option<SurfaceHit>,
}

impl Passage {
    /// `depths` gives, by material, the thickness that stops a fresh ray. Any other material stops it at once.
    pub fn follow(
        &mut self,
        scenery: &Scenery,
        moment: &Moment,
        (ray, range): (&Ray, f32),
        depths: &[(String, f32)],
        scratch: &mut SceneryScratch,
    ) {
        self.costs.clear();
        if depths.is_empty() {
            self.stop = scenery.cast(Some(moment), ray, range, scratch);
            return;
        }
        scenery.crossings(moment, ray, range, &mut self.crossings, scratch);
        let mut power = 1.0;
        self.stop = self.crossings.iter().find_map(|&Crossing { surface, enter, exit, normal }| {
            let material = scenery.label(surface).and_then(|label| label.material.as_ref());
            let depth = depths.iter().find(|(named, _)| Some(named) == material).map(|&(_, depth)| f64::from(depth));
            let cost = depth.map_or(1.0, |depth| f64::from(exit.map_or(0.0, |exit| exit - enter)) / depth);
            power -= cost;
            self.costs.push((enter, cost));
            (power <= 0.0).then_some(SurfaceHit { surface, distance: enter, normal })
        });
    }

    pub fn reaches(&self, distance: f32) -> bool {
        self.stop.is_none_or(|stop| distance < stop.distance)
    }

    pub fn power_at(&self, distance: f32) -> f64 {
        self.costs.iter().filter(|(enter, _)| *enter <= distance).fold(1.0, |power, (_, cost)| power - cost)
    }
}

//! The level's faces that last hid one player from another. They mostly still do, which takes no ray to show.

use crate::geometry::lanes::set_bits;
use crate::geometry::shadow::{Face, Umbra};
use glam::Vec3;

const FACES: usize = 4;
/// The middle, the head and the feet.
const FIRST_POINTS: usize = 3;

/// Its counts come first, so that they share a cache line with the first face.
#[derive(Default)]
#[repr(C)]
pub struct Cover {
    /// How many solids had been taken out of the level when they were found.
    removals: u32,
    count: usize,
    /// The one that was last of use is first.
    faces: [Face; FACES],
}

impl Cover {
    /// It forgets them all once a solid has left the level.
    pub fn revise(&mut self, removals: u32) {
        if core::mem::replace(&mut self.removals, removals) != removals {
            self.count = 0;
        }
    }

    pub fn faces(&self) -> &[Face] {
        &self.faces[..self.count]
    }

    pub fn add(&mut self, face: &Face) {
        self.count = FACES.min(self.count + 1);
        self.faces[self.count - 1] = *face;
        self.faces[..self.count].rotate_right(1);
    }

    /// A bit for each eye that no one face hides all of `hull` from.
    pub fn open_eyes(&mut self, eyes: &[Vec3], hull: &[Vec3]) -> u32 {
        let mut open = (1 << eyes.len()) - 1;
        for at in 0..self.count {
            let hidden = hidden_eyes(&self.faces[at], eyes, open, hull);
            if hidden != 0 && at > 0 {
                self.faces[..=at].rotate_right(1);
            }
            open ^= hidden;
            if open == 0 {
                break;
            }
        }
        open
    }
}

/// Of the eyes that have a bit in `among`, those that a face hides all of `hull` from. Most faces of a mesh are too small
/// to hide anyone, so a few points are tried first.
#[inline(never)]
pub fn hidden_eyes(face: &Face, eyes: &[Vec3], among: u32, hull: &[Vec3]) -> u32 {
    let held = |umbra: &Umbra, among: u32| {
        set_bits(among.into()).fold(0, |held, at| held | u32::from(umbra.holds(eyes[at])) << at)
    };
    let (first, rest) = hull.split_at(FIRST_POINTS);
    let Some(umbra) = Umbra::new(face, first) else { return 0 };
    match held(&umbra, among) {
        0 => 0,
        some => umbra.with(rest).map_or(0, |umbra| held(&umbra, some)),
    }
}

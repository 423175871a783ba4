//! The level's faces that last hid one player from another. They mostly still do, which takes no ray to show.

use crate::geometry::shadow::{Face, Umbra};
use glam::Vec3;

const FACES: usize = 4;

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
            let hidden = open & hidden_eyes(&self.faces[at], eyes, hull);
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

/// A bit for each eye that a face hides all of `hull` from.
#[inline(never)]
pub fn hidden_eyes(face: &Face, eyes: &[Vec3], hull: &[Vec3]) -> u32 {
    let Some(umbra) = Umbra::new(face, hull) else { return 0 };
    eyes.iter().rev().fold(0, |hidden, &eye| hidden << 1 | u32::from(umbra.holds(eye)))
}

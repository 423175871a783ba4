//! Doors, lifts and walls that break. They are recorded and rewound like players.

use super::World;
use super::journal::{Call, tree_of};
use crate::geometry::level_def::Solid;
use crate::types::error::Result;
use crate::types::id::{Id, SolidHandle};
use crate::types::math::Transform;
use glam::{Quat, Vec3};

impl World {
    /// Adds a solid, which exists from the next tick.
    pub fn add_solid(&mut self, id: Id, solid: &Solid) -> Result<SolidHandle> {
        self.record_call(|| Call::AddSolid(id.clone(), tree_of(solid)));
        self.history.add_solid(id, solid)
    }

    /// Sets where ticks record a solid from now on. What is left out stays as it was.
    pub fn move_solid(&mut self, solid: SolidHandle, position: Option<Vec3>, rotation: Option<Quat>) -> Result<()> {
        self.record_call(|| Call::MoveSolid(solid, position, rotation));
        let solids = &mut self.history.scenery.solids;
        let slot = solids.require(solid.0)?;
        let place = &mut solids[slot].place;
        let moved = Transform::checked(position.unwrap_or(place.position), rotation.unwrap_or(place.rotation));
        *place = moved.map_err(|error| error.within("to"))?;
        Ok(())
    }

    /// Removes a solid from the next tick on. It stays in the past.
    pub fn remove_solid(&mut self, solid: SolidHandle) -> Result<()> {
        self.record_call(|| Call::RemoveSolid(solid));
        self.history.remove_solid(self.history.scenery.solids.require(solid.0)?);
        Ok(())
    }
}

use crate::Objects;
use crate::io::{Input, Output};
use crate::layouts;
use hitreg::{PlayerHandle, Result, Trigger, Weapon, WeaponStatus};
use std::collections::BTreeMap;

pub fn weapon_status(objects: &mut Objects, world: u32, input: Input, output: &mut Output) -> Result<()> {
    let world = objects.worlds.get(world)?;
    if let Some(status) = world.weapon_status(PlayerHandle(*input.only()?))? {
        let (weapon, sequence) =
            (world.find_weapon(&status.weapon)?.0, status.sequence.map_or(-1.0, |last| last as f64));
        output.put(layouts::WeaponStatus {
            weapon,
            loaded: status.loaded,
            reload_left_ms: status.reload_left_ms,
            sequence,
        });
    }
    Ok(())
}

pub fn create(objects: &mut Objects, _: u32, input: Input, output: &mut Output) -> Result<()> {
    let trigger = Trigger::new(input.last_tree::<BTreeMap<String, Weapon>>("weapons")?)?;
    objects.triggers.insert(trigger).map(|handle| output.put(handle))
}

pub fn pull(objects: &mut Objects, trigger: u32, mut input: Input, output: &mut Output) -> Result<()> {
    output.put_tree(&objects.triggers.get(trigger)?.pull(&input.tree("pull")?, input.last_tree("nowMs")?)?.name())
}

pub fn sync(objects: &mut Objects, trigger: u32, mut input: Input, _: &mut Output) -> Result<()> {
    let (status, now_ms) = (input.tree::<Option<WeaponStatus>>("status")?, input.tree("nowMs")?);
    let round_trip_ms = input.last_tree::<Option<f64>>("roundTripMs")?.unwrap_or(0.0);
    objects.triggers.get(trigger)?.sync(status.as_ref(), now_ms, round_trip_ms)
}

pub fn set_weapon(objects: &mut Objects, trigger: u32, mut input: Input, _: &mut Output) -> Result<()> {
    objects.triggers.get(trigger)?.set_weapon(input.tree("name")?, input.last_tree("weapon")?)
}

pub fn equip(objects: &mut Objects, trigger: u32, mut input: Input, _: &mut Output) -> Result<()> {
    objects.triggers.get(trigger)?.equip(input.tree("weapon")?, input.last_tree("nowMs")?)
}

pub fn recoil(objects: &mut Objects, trigger: u32, _: Input, output: &mut Output) -> Result<()> {
    output.put_tree(&objects.triggers.get(trigger)?.recoil())
}

pub fn dispose(objects: &mut Objects, trigger: u32, _: Input, _: &mut Output) -> Result<()> {
    objects.triggers.remove(trigger)
}

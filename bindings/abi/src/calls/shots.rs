use super::captures::shot_number;
use super::{flagged, results, someone};
use crate::Objects;
use crate::constants::ClaimFlag;
use crate::io::{Input, Output};
use crate::layouts::{self, Aim, Occlusion, Query, Step, Time};
use hitreg::{
    ClaimedRay, PlayerHandle, RayQuery, RecoilStep, Result, Seen, ShotClaim, ShotOptions, Vec3, WeaponIndex, World,
};

#[inline(always)]
pub fn ignored<'a>(input: Input, list: &'a mut Vec<PlayerHandle>) -> Result<&'a [PlayerHandle]> {
    list.clear();
    // There is seldom more than one, which `extend` is slower for.
    input.rest()?.iter().for_each(|&player| list.push(PlayerHandle(player)));
    Ok(list)
}

#[inline(always)]
fn query<'a>(mut input: Input, ignore: &'a mut Vec<PlayerHandle>) -> Result<RayQuery<'a>> {
    let &Query { time_ms, origin, direction, range, .. } = input.take()?;
    Ok(RayQuery { origin: origin.into(), direction: direction.into(), range, time_ms, ignore: ignored(input, ignore)? })
}

#[inline(always)]
pub fn hit_test(objects: &mut Objects, world: u32, input: Input, output: &mut Output) -> Result<()> {
    if let Some(hit) = objects.worlds.get(world)?.hit_test(&query(input, &mut objects.players)?)? {
        output.put(results::hit(&hit));
    }
    Ok(())
}

pub fn raycast(objects: &mut Objects, world: u32, input: Input, output: &mut Output) -> Result<()> {
    let impact = objects.worlds.get(world)?.raycast(&query(input, &mut objects.players)?);
    impact.map(|impact| output.put(results::impact(&impact)))
}

struct Shot<'a> {
    world: &'a mut World,
    shooter: PlayerHandle,
    claim: ShotClaim<'a>,
    options: ShotOptions<'a>,
}

#[inline(always)]
fn shot<'a>(objects: &'a mut Objects, world: u32, mut input: Input) -> Result<Shot<'a>> {
    let given: &layouts::Claim = input.take()?;
    let (flags, sequence) = (given.flags, given.sequence as u64);
    let rays = input.take_many::<layouts::ClaimedRay>(given.ray_count as usize)?;
    objects.rays.clear();
    objects
        .rays
        .extend(rays.iter().map(|ray| ClaimedRay { position: ray.position.into(), target: someone(ray.target) }));
    let (mut claim, mut options) = (ShotClaim::default(), ShotOptions::default());
    claim.sequence = if sequence as f64 == given.sequence { sequence } else { u64::MAX };
    claim.client_time_ms = flagged(flags, ClaimFlag::CLIENT_TIME, given.client_time_ms);
    claim.view_time_ms = flagged(flags, ClaimFlag::VIEW_TIME, given.view_time_ms);
    claim.weapon = flagged(flags, ClaimFlag::WEAPON, WeaponIndex(given.weapon));
    claim.origin = flagged(flags, ClaimFlag::ORIGIN, given.origin.into());
    claim.direction = flagged(flags, ClaimFlag::DIRECTION, given.direction.into());
    claim.up = flagged(flags, ClaimFlag::UP, given.up.into());
    claim.camera = flagged(flags, ClaimFlag::CAMERA, given.camera.into());
    claim.target = someone(given.target);
    claim.rays = flagged(flags, ClaimFlag::RAYS, &objects.rays[..]);
    if flags & ClaimFlag::SEEN != 0 {
        let seen: &layouts::ClaimedRay = input.take()?;
        claim.seen = Some(Seen::new(PlayerHandle(seen.target), seen.position.into()));
    }
    claim.garbled = flags & ClaimFlag::GARBLED != 0;
    options.received_ms = flagged(flags, ClaimFlag::RECEIVED, given.received_ms);
    if flags & ClaimFlag::DIRECTIONS != 0 {
        let count = *input.take::<u32>()? as usize;
        objects.directions.clear();
        objects.directions.extend(input.take_many(count)?.iter().copied().map(Vec3::from_array));
        options.directions = Some(&objects.directions);
    }
    options.ignore = ignored(input, &mut objects.players)?;
    options.spread_scale = given.spread_scale;
    options.damage_scale = given.damage_scale;
    options.impacts = flags & ClaimFlag::IMPACTS != 0;
    Ok(Shot { world: objects.worlds.get(world)?, shooter: PlayerHandle(given.shooter), claim, options })
}

#[inline(always)]
pub fn fire(objects: &mut Objects, world: u32, input: Input, output: &mut Output) -> Result<()> {
    let shot = shot(objects, world, input)?;
    shot.world.fire_shot(shot.shooter, &shot.claim, &shot.options).map(|verdict| results::put_verdict(verdict, output))
}

pub fn view_time(objects: &mut Objects, world: u32, input: Input, output: &mut Output) -> Result<()> {
    let shot = shot(objects, world, input)?;
    shot.world.view_time(shot.shooter, &shot.claim, shot.options.received_ms).map(|ms| output.put(Time { ms }))
}

pub fn occlude(objects: &mut Objects, world: u32, mut input: Input, _: &mut Output) -> Result<()> {
    let (&Occlusion { shot, ray, distance }, world) = (input.take()?, objects.worlds.get(world)?);
    if input.0.is_empty() {
        return world.occlude(shot_number(shot), ray, distance);
    }
    world.occlude_with_normal(shot_number(shot), ray, distance, (*input.only::<layouts::Vec3>()?).into())
}

pub fn set_wind(objects: &mut Objects, world: u32, input: Input, _: &mut Output) -> Result<()> {
    objects.worlds.get(world)?.set_wind((*input.only::<layouts::Vec3>()?).into())
}

pub fn projectile_steps(objects: &mut Objects, world: u32, _: Input, output: &mut Output) -> Result<()> {
    for &hitreg::ProjectileStep { shot, ray, from, to, distance, .. } in objects.worlds.get(world)?.projectile_steps() {
        output.put(Step { shot: shot as f64, ray, distance, from: from.into(), to: to.into() });
    }
    Ok(())
}

pub fn spread_directions(_: &mut Objects, _: u32, mut input: Input, output: &mut Output) -> Result<()> {
    let &Aim { seed, direction, up } = input.take()?;
    let directions = hitreg::spread_directions(direction.into(), Some(up.into()), input.last_tree("spread")?, seed)?;
    directions.for_each(|direction| output.put(direction.to_array()));
    Ok(())
}

pub fn recoil_direction(_: &mut Objects, _: u32, mut input: Input, output: &mut Output) -> Result<()> {
    let &Aim { direction, up, .. } = input.take()?;
    input
        .last_tree::<RecoilStep>("recoil")?
        .turn(direction.into(), Some(up.into()))
        .map(|turned| output.put((turned + Vec3::ZERO).to_array()))
}

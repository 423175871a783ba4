use super::results;
use crate::Objects;
use crate::io::{Input, Output};
use crate::layouts::{self, Damage, EventKind, Evidence, Landing, Time};
use hitreg::{Event, PlayerHandle, Result};

pub fn tick(objects: &mut Objects, world: u32, input: Input, output: &mut Output) -> Result<()> {
    let events = objects.worlds.get(world)?.tick(input.only::<Time>()?.ms)?;
    events.iter().for_each(|event| put_event(event, output));
    Ok(())
}

pub fn mark_sent(objects: &mut Objects, world: u32, _: Input, _: &mut Output) -> Result<()> {
    objects.worlds.get(world)?.mark_sent()
}

pub fn history_bytes(objects: &mut Objects, world: u32, _: Input, output: &mut Output) -> Result<()> {
    objects.worlds.get(world).map(|world| output.put(world.history_bytes() as u32))
}

fn put_event(event: &Event, output: &mut Output) {
    let mut put = |kind, player: PlayerHandle, detail, shot: u64, body: &dyn Fn(&mut Output)| {
        let start = output.0.len();
        output.put(layouts::Event { kind, size: 0, player: player.0, detail, shot: shot as f64 });
        body(output);
        let size = (output.0.len() - start) as u32;
        output.0[start + std::mem::offset_of!(layouts::Event, size)..][..4].copy_from_slice(&size.to_le_bytes());
    };
    match *event {
        Event::Verdict { shooter, ref verdict } => {
            put(EventKind::VERDICT, shooter, 0, verdict.shot, &|output| results::put_verdict(verdict, output));
        }
        Event::Projectile { shooter, shot, weapon, ray, ref impact } => {
            put(EventKind::PROJECTILE, shooter, weapon.0, shot, &|output| {
                output.put(Landing { ray, impact: results::impact(impact) })
            });
        }
        Event::Hit { shooter, shot, weapon, ref hit } => {
            put(EventKind::HIT, shooter, weapon.0, shot, &|output| output.put(results::shot_hit(hit)));
        }
        Event::Damage { shooter, target, shot, amount, health } => {
            put(EventKind::DAMAGE, shooter, target.0, shot, &|output| output.put(Damage { amount, health }));
        }
        Event::Kill { shooter, target, shot } => put(EventKind::KILL, shooter, target.0, shot, &|_| ()),
        Event::Signal { player, signal, shot, measured, limit, suspicion } => {
            put(EventKind::SIGNAL, player, signal as u32, shot, &|output| {
                output.put(Evidence { measured, limit, suspicion })
            });
        }
        Event::Standing { player, standing } => put(EventKind::STANDING, player, standing as u32, 0, &|_| ()),
        _ => {}
    }
}

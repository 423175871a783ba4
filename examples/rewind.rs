//! A runner is shot where the shooter saw them, 100 ms ago: `cargo run --example rewind`.

use hitreg::{
    Claim, Config, FireOptions, Hitbox, Level, LevelDef, PlayerDef, Pose, Rig, Shape, Solid, Vec3, Weapon, World,
};
use std::sync::Arc;

fn main() -> hitreg::Result<()> {
    let pillar = Solid::new(Shape::Box { size: Vec3::new(4.0, 10.0, 1.0) }, Vec3::new(3.0, 0.0, -18.0));
    let level = Arc::new(Level::new(&LevelDef { solids: vec![pillar], ..LevelDef::default() })?);
    let mut world = World::new(level, Config::default())?;

    let head = Hitbox::new("head", "head", Shape::Sphere { radius: 0.6 }, Vec3::new(0.0, 1.5, 0.0));
    world.add_rig("soldier", Rig::new(vec![head], Vec3::new(0.0, 1.5, 0.0)))?;
    world.add_weapon("rifle", Weapon::new(25.0, 300.0, 100.0))?;
    let shooter = world.add_player("shooter".into(), PlayerDef::new("soldier", Some("rifle")))?;
    let runner = world.add_player("runner".into(), PlayerDef::new("soldier", None))?;

    // The runner crosses the line of fire at time 100, and is behind the pillar by 200.
    world.set_pose(shooter, &Pose::at(Vec3::ZERO))?;
    for time_ms in (0..=200).step_by(20) {
        world.set_pose(runner, &Pose::at(Vec3::new((time_ms - 100) as f32 * 0.03, 0.0, -20.0)))?;
        world.tick(time_ms.into())?;
    }

    let claim = Claim { sequence: 1, view_time_ms: Some(100.0), direction: Some(Vec3::NEG_Z), ..Claim::default() };
    let verdict = world.fire(shooter, &claim, &FireOptions::default())?;
    println!("{:?} at time {}, with {} hit", verdict.status, verdict.view_time_ms, verdict.hits.len());

    world.tick(220.0)?;
    println!("the runner has {} health left", world.player(runner)?.health);
    assert_eq!(world.player(runner)?.health, 50.0);
    Ok(())
}

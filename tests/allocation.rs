//! A warm match allocates nothing.

mod support;

use fastrand::Rng;
use hitreg::{
    Claim, Config, Event, FireOptions, Pattern, Pose, Posture, Projectile, Shape, Solid, Splash, Spread, Vec3, Weapon,
};
use support::{balls, point, query};

#[test]
fn a_warm_match_allocates_nothing() {
    assert_eq!(warm_rounds(0).count_total, 0);
}

#[test]
fn keeping_flagged_shots_frees_as_much_as_it_takes() {
    let used = warm_rounds(4);
    assert!(used.bytes_total > 1_000_000 && used.bytes_current.abs() < 50_000, "{used:?}");
}

fn warm_rounds(max_flagged_captures: u32) -> allocation_counter::AllocationInfo {
    let mut config = Config::default();
    (config.max_rays_per_tick, config.max_flagged_captures) = (70, max_flagged_captures);
    let (mut world, players) = balls(config, 20);
    let mut shotgun = Weapon::new(10.0, 100.0, 0.0);
    shotgun.spread = Some(Spread { pattern: Pattern::Cone, count: 8, degrees: 10.0 });
    let (mut launcher, mut rocket) = (Weapon::new(10.0, 15.0, 0.0), Projectile::new(200.0));
    rocket.splash = Some(Splash { radius: 4.0, damage: 10.0, on_expiry: true, ..Splash::default() });
    launcher.projectile = Some(rocket);
    let arsenal =
        [("shotgun", shotgun), ("launcher", launcher)].map(|(name, weapon)| world.add_weapon(name, weapon).unwrap());
    let door = world.add_solid(0.into(), &Solid::new(Shape::Box { size: Vec3::splat(3.0) }, Vec3::ZERO)).unwrap();
    let (mut ticks, mut kills) = (0, 0);
    let mut round = |seed| {
        let rng = &mut Rng::with_seed(seed);
        for _ in 0..60 {
            ticks += 1;
            for (index, &player) in players.iter().enumerate() {
                let at = point(rng, 10.0);
                let parts = [at.x, at.y, at.z, 0.0, 0.0, 0.0, 1.0];
                let pose = Pose {
                    posture: if index % 2 == 0 { Posture::Parts(&parts) } else { Posture::Standing },
                    ..Pose::at(at)
                };
                let place =
                    if world.player(player).unwrap().alive { hitreg::World::set_pose } else { hitreg::World::respawn };
                place(&mut world, player, &pose).unwrap();
                world.equip(player, Some(arsenal[index % arsenal.len()])).unwrap();
                let (origin, direction) =
                    ((index == 0).then_some(Vec3::splat(99.0)), Some(point(rng, 1.0).normalize()));
                let claim = Claim { sequence: ticks, origin, direction, target: Some(players[1]), ..Claim::default() };
                world.fire(player, &claim, &FireOptions { impacts: index % 3 == 0, ..FireOptions::default() }).unwrap();
                world.raycast(&query(at, Vec3::ZERO, 0.0)).unwrap();
            }
            world.move_solid(door, Some(point(rng, 5.0)), None).unwrap();
            kills += world
                .tick(ticks as f64 * 16.0)
                .unwrap()
                .iter()
                .filter(|event| matches!(event, Event::Kill { .. }))
                .count();
        }
    };
    assert!(allocation_counter::measure(|| (0..30).for_each(&mut round)).count_total > 0);
    let used = allocation_counter::measure(|| (30..34).for_each(&mut round));
    assert!(kills > 50, "{kills}");
    used
}

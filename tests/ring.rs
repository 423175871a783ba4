//! The history ring covers its window at any tick rate, in memory that never grows.

mod support;

use fastrand::Rng;
use hitreg::{Pose, Sampling, Vec3, World};
use support::{balls, query, unpadded};

/// Where along X the only player was.
fn x_at(world: &mut World, time_ms: f64) -> f32 {
    world.hit_test(&query(Vec3::NEG_X * 500.0, Vec3::ZERO, time_ms)).unwrap().unwrap().position.x + 1.0
}

#[test]
fn the_window_is_covered_when_ticks_come_faster_slower_or_unevenly() {
    let paces = [(16.6, 16.7), (0.5, 1.0), (4.0, 4.0), (66.0, 67.0), (0.0, 40.0)];
    for (sampling, (shortest, longest)) in
        [Sampling::Interpolate, Sampling::Sent].into_iter().flat_map(|s| paces.map(|p| (s, p)))
    {
        let mut config = unpadded();
        config.sampling = sampling;
        let (mut world, players) = balls(config, 1);
        let (bytes, mut rng, mut now) = (world.history_bytes(), Rng::with_seed(1), 0.0);
        while now < 3000.0 {
            world.set_pose(players[0], &Pose::at(Vec3::X * now as f32 * 0.1)).unwrap();
            world.tick(now).unwrap();
            for then in [0.0, 30.0, 150.0, 250.0].map(|age| now - age).into_iter().filter(|&then| then >= 0.0) {
                let x = x_at(&mut world, then);
                assert!(
                    (x - then as f32 * 0.1).abs() < 0.01,
                    "{sampling:?}, ticks of {longest}: at {now}, {then} is {x}"
                );
            }
            now += shortest + rng.f64() * (longest - shortest);
        }
        assert_eq!(world.history_bytes(), bytes);
    }
}

#[test]
fn at_the_nominal_rate_every_tick_is_kept_and_older_times_take_the_oldest() {
    let (mut world, players) = balls(unpadded(), 1);
    let (time, zigzag) = (|tick: i32| f64::from(tick) * 1000.0 / 60.0, |tick: i32| (tick * 7 % 100) as f32);
    for tick in 0..200 {
        world.set_pose(players[0], &Pose::at(Vec3::X * zigzag(tick))).unwrap();
        world.tick(time(tick)).unwrap();
        for kept in (tick - 15).max(0)..=tick {
            assert_eq!(x_at(&mut world, time(kept)), zigzag(kept));
        }
    }
    assert_eq!(x_at(&mut world, 0.0), zigzag(199 - 16));
}

#[test]
fn thinning_never_smears_a_teleport() {
    let (mut world, players) = balls(unpadded(), 1);
    world.set_pose(players[0], &Pose::at(Vec3::ZERO)).unwrap();
    for now in 0..700 {
        if now == 500 {
            world.teleport(players[0], &Pose::at(Vec3::X * 100.0)).unwrap();
        }
        world.tick(now.into()).unwrap();
    }
    for then in 460..700 {
        let x = x_at(&mut world, then.into());
        assert!(if then < 500 { x == 0.0 } else { x == 100.0 || (x == 0.0 && then < 517) }, "{then} is {x}");
    }
}

#[test]
fn a_root_only_record_takes_about_a_hundred_bytes_and_leavers_give_theirs_back() {
    // The default window's ticks, and those that are kept a little longer for captures.
    const PAGES: usize = 17 + 5;
    let (mut world, mut players) = balls(unpadded(), 20);
    assert!(world.history_bytes() / (20 * PAGES) <= 112, "{}", world.history_bytes());
    let stale = players[0];
    for tick in 0..2000 {
        world.remove_player(players.remove(0)).unwrap();
        players.push(world.add_player((100 + tick).into(), hitreg::PlayerDef::new("ball", None)).unwrap());
        world.tick(f64::from(tick) * 17.0).unwrap();
    }
    assert!(world.history_bytes() / (40 * PAGES) <= 112, "{}", world.history_bytes());
    assert!(world.kill(stale).is_err());
}

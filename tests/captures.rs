//! Captures through the Rust API.

mod support;

use hitreg::report::{Check, CheckStatus, Difference, TimeRule};
use hitreg::{
    Claim, Config, FireOptions, Playback, PlayerDef, Pose, ReadyRig, RejectReason, Replay, StaleShot, Units, Vec3,
    Weapon, World, tree,
};

/// Adds two players, 20 studs apart, and gives the number of the first one's shot.
fn near_fires_at_far(world: &mut World, weapon: &str) -> u64 {
    world.add_rig("r6", tree::read(&ReadyRig::R6.tree(Units::Studs).unwrap()).unwrap()).unwrap();
    let players = [("near", 0.0), ("far", -20.0)].map(|(id, z)| {
        let player = world.add_player(id.into(), PlayerDef::new("r6", Some(weapon))).unwrap();
        world.set_pose(player, &Pose::at(Vec3::Z * z)).unwrap();
        player
    });
    world.tick(0.0).unwrap();
    world.fire(players[0], &Claim::default(), &FireOptions::default()).unwrap().shot
}

#[test]
fn a_shot_in_a_playback_has_the_very_capture_that_it_had_in_the_match() {
    let mut world = World::new(Default::default(), Config::default()).unwrap();
    world.start_recording().unwrap();
    world.add_weapon("rifle", Weapon::new(10.0, 100.0, 100.0)).unwrap();
    let shot = near_fires_at_far(&mut world, "rifle");
    let capture = world.capture(shot).unwrap();
    let replay = Replay::of(&capture, None).unwrap();
    assert!(replay.matches() && replay.summary().starts_with("Hit \"far\" in the head"), "{}", replay.summary());

    let mut playback = Playback::open(&world.recording().unwrap()).unwrap();
    while playback.step().unwrap().is_some() {}
    assert_eq!(playback.world().capture(shot).unwrap(), capture);
}

/// A shot at where a runner was 200 ms ago, with a window of 100.
fn late_shot() -> Vec<u8> {
    let mut config = support::unpadded();
    (config.max_rewind_ms, config.interpolation_delay_ms, config.stale_shot) = (100.0, 50.0, StaleShot::Clamp);
    let (mut world, players) = support::balls(config, 2);
    for now in (0..=300).step_by(10) {
        world.set_pose(players[0], &Pose::at(Vec3::ZERO)).unwrap();
        world.set_pose(players[1], &Pose::at(Vec3::new(0.06 * (now as f32 - 100.0), 0.0, -20.0))).unwrap();
        world.tick(now.into()).unwrap();
    }
    let claim = Claim { view_time_ms: Some(100.0), direction: Some(Vec3::NEG_Z), ..Claim::default() };
    let shot = world.fire(players[0], &claim, &FireOptions::default()).unwrap().shot;
    world.capture(shot).unwrap()
}

#[test]
fn an_explanation_and_a_scene_are_typed_values() {
    let Replay { explanation, scene, .. } = Replay::of(&late_shot(), None).unwrap();
    let (miss, window) =
        (explanation.miss.unwrap(), explanation.time.steps.iter().find(|step| step.step == TimeRule::Window));
    assert!(miss.target == 1.into() && miss.hits_at_requested_time);
    assert!((miss.nearest.unwrap().gap - 2.0).abs() < 1e-3);
    assert_eq!(window.unwrap().moved_ms, 50.0);
    let places =
        [&scene.seen, &scene.rewound, &scene.present].map(|scene| scene.players[0].hitboxes[0].position.x.round());
    assert_eq!(places, [0.0, 3.0, 12.0]);
}

#[test]
fn a_capture_is_judged_again_under_typed_settings() {
    let strict = |mut config: Config| {
        config.stale_shot = StaleShot::Reject;
        Ok(config)
    };
    let replay = Replay::rejudge(&late_shot(), strict).unwrap();
    let failed = replay.explanation.checks.iter().find(|check| check.result == CheckStatus::Failed).unwrap();
    assert_eq!((replay.verdict.reason, failed.check), (Some(RejectReason::Stale), Check::Age));
    assert_eq!((replay.matches, replay.explanation.difference), (false, Some(Difference::Settings)));
}

#[test]
fn a_verdict_that_differs_in_its_last_digits_is_said_to() {
    let (mut world, players) = support::balls(Config::default(), 2);
    world.set_pose(players[0], &Pose::at(Vec3::ZERO)).unwrap();
    world.set_pose(players[1], &Pose::at(Vec3::Z * -20.0)).unwrap();
    world.tick(0.0).unwrap();
    let distance = world.fire(players[0], &Claim::default(), &FireOptions::default()).unwrap().hits[0].hit.distance;
    let capture = support::files::replaced(
        &world.capture(1).unwrap(),
        &distance.to_be_bytes(),
        &distance.next_up().to_be_bytes(),
    );
    let replay = Replay::of(&capture, None).unwrap();
    assert_eq!(replay.explanation.difference, Some(Difference::Rounding));
    assert!(replay.summary().ends_with("differ only by rounding."));
}

#[test]
fn a_finished_capture_tells_how_its_rocket_ended() {
    let mut world = World::new(Default::default(), Config::default()).unwrap();
    let rocket =
        Config::json_to_tree(br#"{ "damage": 10, "range": 100, "cooldownMs": 0, "projectile": { "speed": 100 } }"#);
    world.add_weapon("rocket", tree::read(&rocket.unwrap()).unwrap()).unwrap();
    let shot = near_fires_at_far(&mut world, "rocket");
    let (capture, mut events) = (world.capture(shot).unwrap(), Vec::new());
    for now in (50..=400).step_by(50) {
        world.tick(now.into()).unwrap();
        events.extend(world.named_events());
    }
    let tells = |capture: &[u8]| Replay::of(capture, None).unwrap().summary().contains("\"far\"");
    assert_eq!((tells(&capture), tells(&hitreg::finish_capture(&capture, &events).unwrap())), (false, true));
}

#[test]
fn a_limit_on_flagged_shots_that_is_lowered_in_play_holds_from_the_next_one() {
    let ((mut world, players), mut times_ms) =
        (support::balls(Config::default(), 1), (0..).map(|tick| 16.0 * f64::from(tick)));
    world.set_pose(players[0], &Pose::at(Vec3::ZERO)).unwrap();
    world.tick(times_ms.next().unwrap()).unwrap();
    let mut kept_after_another = |world: &mut World| {
        let garbled = Claim { garbled: true, ..Claim::default() };
        let last = world.fire(players[0], &garbled, &FireOptions::default()).unwrap().shot;
        for now_ms in times_ms.by_ref().take(10) {
            world.tick(now_ms).unwrap();
        }
        (1..=last).filter(|&shot| world.capture(shot).is_ok()).count()
    };
    assert_eq!([(); 4].map(|()| kept_after_another(&mut world)), [1, 2, 3, 4]);
    let mut config = world.config().clone();
    config.max_flagged_captures = 2;
    world.update_config(config).unwrap();
    assert_eq!(kept_after_another(&mut world), 2);
}

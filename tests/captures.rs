//! Captures and recordings through the Rust API.

mod support;

use hitreg::{
    Claim, Config, ErrorCode, FireOptions, Playback, PlayerDef, Pose, ReadyRig, Replay, Units, Vec3, Weapon, World,
    tree,
};

#[test]
fn a_shot_in_a_playback_has_the_very_capture_that_it_had_in_the_match() {
    let mut world = World::new(Default::default(), Config::default()).unwrap();
    world.start_recording().unwrap();
    world.add_rig("r6", tree::read(&ReadyRig::R6.tree(Units::Studs).unwrap()).unwrap()).unwrap();
    world.add_weapon("rifle", Weapon::new(10.0, 100.0, 100.0)).unwrap();
    let players = [("near", 0.0), ("far", -20.0)].map(|(id, z)| {
        let player = world.add_player(id.into(), PlayerDef::new("r6", Some("rifle"))).unwrap();
        world.set_pose(player, &Pose::at(Vec3::Z * z)).unwrap();
        player
    });
    world.tick(0.0).unwrap();
    let shot = world.fire(players[0], &Claim::default(), &FireOptions::default()).unwrap().shot;
    let capture = world.capture(shot).unwrap();
    let replay = Replay::of(&capture, None).unwrap();
    assert!(replay.matches() && replay.summary().starts_with("Hit \"far\" in the head"), "{}", replay.summary());

    let mut playback = Playback::open(&world.recording().unwrap()).unwrap();
    while playback.step().unwrap().is_some() {}
    assert_eq!(playback.world().capture(shot).unwrap(), capture);
}

#[test]
fn a_world_that_has_been_used_cannot_start_recording() {
    let (mut world, _) = support::balls(Config::default(), 1);
    assert_eq!(world.start_recording().unwrap_err().code(), ErrorCode::InvalidValue);
}

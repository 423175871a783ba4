//! What a handle names after its player has left.

mod support;

use hitreg::{Claim, Config, FireOptions, PlayerDef, Pose, Vec3};

#[test]
fn a_handle_never_gives_the_id_of_a_later_player_in_its_slot() {
    let (mut world, players) = support::balls(Config::default(), 1);
    world.remove_player(players[0]).unwrap();
    assert_eq!(world.id(players[0]), Some(&0.into()));
    for tick in 0..200 {
        world.tick(20.0 * f64::from(tick)).unwrap();
    }
    let newcomer = world.add_player("new".into(), PlayerDef::new("ball", None)).unwrap();
    assert_eq!(newcomer.0 & 0xffff, players[0].0 & 0xffff, "the slot is used again");
    assert_eq!((world.id(players[0]), world.id(newcomer)), (None, Some(&"new".into())));
}

#[test]
fn a_handle_still_gives_the_id_of_a_player_who_came_back() {
    let (mut world, players) = support::balls(Config::default(), 1);
    world.remove_player(players[0]).unwrap();
    world.add_player(0.into(), PlayerDef::new("ball", None)).unwrap();
    assert_eq!(world.id(players[0]), Some(&0.into()));
    assert!(world.player(players[0]).is_err());
}

#[test]
fn a_verdict_is_named_by_the_id_of_a_target_who_has_left() {
    let (mut world, players) = support::balls(Config::default(), 2);
    world.set_pose(players[0], &Pose::at(Vec3::ZERO)).unwrap();
    world.set_pose(players[1], &Pose::at(Vec3::NEG_Z * 20.0)).unwrap();
    world.tick(0.0).unwrap();
    let verdict = world.fire(players[0], &Claim::default(), &FireOptions::default()).unwrap().clone();
    world.remove_player(players[1]).unwrap();
    let hit = &world.name_verdict(&verdict).hits[0].hit;
    assert_eq!((&hit.target, &*hit.hitbox), (&1.into(), "ball"));
}

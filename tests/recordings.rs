//! Recordings through the Rust API.

mod support;

use hitreg::report::{Difference, NamedEvent};
use hitreg::{
    Claim, Config, ErrorCode, FireOptions, Hitbox, Playback, PlayerDef, PlayerHandle, Pose, Posture, RejectReason,
    Replay, Rig, Shape, Stance, Step, Vec3, Weapon, World,
};
use support::files::{edited, replaced};

const DAMAGE: f64 = 61.25;

fn ball() -> Rig {
    Rig::new(vec![Hitbox::new("ball", "body", Shape::Sphere { radius: 1.0 }, Vec3::ZERO)], Vec3::ZERO)
}

/// "near" faces "far", in a world that is being recorded.
fn duel(rig: Rig) -> (World, [PlayerHandle; 2]) {
    let mut world = World::new(Default::default(), Config::default()).unwrap();
    world.start_recording().unwrap();
    world.add_rig("figure", rig).unwrap();
    world.add_weapon("rifle", Weapon::new(DAMAGE, 100.0, 0.0)).unwrap();
    let players = [("near", 0.0), ("far", -20.0)].map(|(id, z)| {
        let player = world.add_player(id.into(), PlayerDef::new("figure", Some("rifle"))).unwrap();
        world.set_pose(player, &Pose::at(Vec3::Z * z)).unwrap();
        player
    });
    world.tick(0.0).unwrap();
    (world, players)
}

/// Two hits that kill, and a shot at the body. Gives the recording, and each tick's events.
fn killing() -> (Vec<u8>, Vec<Vec<NamedEvent>>) {
    let ((mut world, [near, _]), mut events) = (duel(ball()), vec![vec![]]);
    for sequence in 1..=3 {
        world.fire(near, &Claim { sequence, ..Claim::default() }, &FireOptions::default()).unwrap();
        world.tick(200.0 * sequence as f64).unwrap();
        events.push(world.named_events().collect());
    }
    (world.recording().unwrap(), events)
}

fn steps(playback: &mut Playback) -> Vec<Step> {
    std::iter::from_fn(|| playback.step().unwrap()).collect()
}

fn kills(events: &[NamedEvent]) -> bool {
    events.iter().any(|event| matches!(event, NamedEvent::Kill { .. }))
}

fn far_is_alive(playback: &Playback) -> bool {
    playback.world().player(playback.world().find_player(&"far".into()).unwrap()).unwrap().alive
}

/// As if today's rules made the weapon weaker than it was in the match.
fn weakened(recording: &[u8]) -> Vec<u8> {
    replaced(recording, &DAMAGE.to_le_bytes(), &1f64.to_le_bytes())
}

#[test]
fn a_playback_gives_the_events_of_the_match() {
    let (recording, events) = killing();
    let mut playback = Playback::open(&recording).unwrap();
    let steps = steps(&mut playback);
    assert!(!playback.rejudged() && kills(&events[2]));
    assert_eq!(steps.iter().map(|step| step.events.clone()).collect::<Vec<_>>(), events);
    assert!(steps.iter().all(|step| step.fresh_events.is_none() && step.failures.is_none()));
    assert!(steps.iter().flat_map(|step| &step.shots).all(|shot| shot.fresh.is_none()));
}

#[test]
fn a_changed_rule_rewrites_nothing_and_is_shown_beside_what_happened() {
    let (recording, events) = killing();
    let mut playback = Playback::open(&weakened(&recording)).unwrap();
    playback.step().unwrap();
    let shot = playback.step().unwrap().unwrap().shots.remove(0);
    assert_eq!((shot.verdict.hits[0].damage, shot.fresh.unwrap().hits[0].damage), (DAMAGE, 1.0));

    let replay = Replay::of(&playback.world().capture(1).unwrap(), None).unwrap();
    assert_eq!((&replay.recorded, replay.explanation.difference), (&shot.verdict, Some(Difference::Rules)));
    assert!(
        replay.summary().ends_with("since been corrected, it hit \"far\" for 61.25 damage."),
        "{}",
        replay.summary()
    );

    let step = playback.step().unwrap().unwrap();
    assert_eq!(step.events, events[2]);
    assert!(!kills(&step.fresh_events.unwrap()) && !far_is_alive(&playback));
}

#[test]
fn a_rejudged_playback_gives_todays_results_beside_those_of_the_match() {
    let (recording, events) = killing();
    let mut playback = Playback::rejudge(&weakened(&recording), Ok).unwrap();
    let step = steps(&mut playback).remove(2);
    assert!(playback.rejudged() && playback.contents().rejudged && far_is_alive(&playback));
    assert_eq!(
        (step.shots[0].verdict.hits[0].damage, step.shots[0].recorded.as_ref().unwrap().hits[0].damage),
        (1.0, DAMAGE)
    );
    assert!(!kills(&step.events));
    assert_eq!(step.recorded_events.as_ref(), Some(&events[2]));
}

#[test]
fn a_comparison_lists_the_hits_that_other_settings_would_lose() {
    let (mut world, [near, _]) = duel(ball());
    let claim = Claim { origin: Some(Vec3::NEG_Z * 0.4), ..Claim::default() };
    world.fire(near, &claim, &FireOptions::default()).unwrap();
    world.tick(50.0).unwrap();
    let strict = |mut config: Config| {
        config.origin_tolerance_studs = 0.1;
        Ok(config)
    };
    let recording = world.recording().unwrap();
    let (same, other) = (Playback::compare(&recording, Ok).unwrap(), Playback::compare(&recording, strict).unwrap());
    assert_eq!((same.after.hits, same.lost.len(), other.after.hits, other.won.len()), (1, 0, 0, 0));
    assert_eq!((&other.lost[0].target, other.lost[0].reason), (&"far".into(), Some(RejectReason::OriginTooFar)));
}

#[test]
fn a_comparison_says_why_a_shot_that_waited_for_the_budget_was_lost() {
    let (mut world, [near, far]) = duel(ball());
    let last = world.add_player("last".into(), PlayerDef::new("figure", Some("rifle"))).unwrap();
    world.set_pose(last, &Pose::at(Vec3::Z * 20.0)).unwrap();
    world.tick(20.0).unwrap();
    for (shooter, direction) in [(near, Vec3::X), (far, Vec3::X), (last, Vec3::NEG_Z)] {
        let claim = Claim { direction: Some(direction), ..Claim::default() };
        world.fire(shooter, &claim, &FireOptions::default()).unwrap();
    }
    world.tick(40.0).unwrap();
    let tight = |mut config: Config| {
        (config.max_rays_per_tick, config.max_deferral_ticks) = (1, 1);
        Ok(config)
    };
    let lost = Playback::compare(&world.recording().unwrap(), tight).unwrap().lost;
    assert_eq!(
        lost.iter().map(|hit| (hit.shot, hit.reason)).collect::<Vec<_>>(),
        [(3, Some(RejectReason::Overloaded))]
    );
}

#[test]
fn other_settings_do_not_mix_up_players_who_come_and_go() {
    let (mut world, [near, _]) = duel(ball());
    for round in 1..40u32 {
        let passer = world.add_player(round.into(), PlayerDef::new("figure", None)).unwrap();
        world.set_pose(passer, &Pose::at(Vec3::Z * -10.0)).unwrap();
        world.tick(f64::from(100 * round)).unwrap();
        let claim = Claim { sequence: round.into(), view_time_ms: Some((100 * round).into()), ..Claim::default() };
        world.fire(near, &claim, &FireOptions::default()).unwrap();
        world.remove_player(passer).unwrap();
    }
    let longer = |mut config: Config| {
        config.max_rewind_ms = 1500.0;
        Ok(config)
    };
    let steps = steps(&mut Playback::rejudge(&world.recording().unwrap(), longer).unwrap());
    let targets: Vec<_> =
        steps.iter().flat_map(|step| &step.shots).map(|shot| shot.verdict.hits[0].hit.target.clone()).collect();
    assert_eq!(targets, (1..40u32).map(Into::into).collect::<Vec<_>>());
    assert!(steps.iter().all(|step| step.failures.is_none()));
}

#[test]
fn a_call_that_fails_only_in_playback_is_reported() {
    let (mut world, [_, far]) = duel(ball());
    assert!(world.set_latency(far, -1.0).is_err());
    world.tick(20.0).unwrap();
    let recording = world.recording().unwrap();
    assert!(steps(&mut Playback::open(&recording).unwrap()).iter().all(|step| step.failures.is_none()));

    let first = steps(&mut Playback::open(&replaced(&recording, b"figure", b"person")).unwrap()).remove(0);
    let failure = &first.failures.unwrap()[0];
    assert_eq!((failure.call, failure.code), ("addPlayer", ErrorCode::NotFound));
    assert!(failure.message.contains("figure"), "{}", failure.message);
}

#[test]
fn stances_keep_their_numbers_whatever_their_names() {
    let raised = |height| {
        let (mut stance, mut change) = (Stance::default(), hitreg::HitboxChange::default());
        change.position = Some(Vec3::Y * height);
        stance.hitboxes.push(("ball".into(), change));
        stance
    };
    let mut rig = ball();
    rig.stances = vec![("tiptoe".into(), raised(0.5)), ("jump".into(), raised(9.0))];
    let (mut world, [near, far]) = duel(rig);
    let posture = Posture::Stance(world.find_stance(far, "tiptoe").unwrap());
    world.set_pose(far, &Pose { posture, ..Pose::at(Vec3::Z * -20.0) }).unwrap();
    world.tick(500.0).unwrap();
    let claim = Claim { view_time_ms: Some(500.0), ..Claim::default() };
    assert_eq!(world.fire(near, &claim, &FireOptions::default()).unwrap().hits.len(), 1);
    let last = steps(&mut Playback::rejudge(&world.recording().unwrap(), Ok).unwrap()).pop().unwrap();
    assert_eq!((last.shots[0].verdict.hits.len(), &last.shots[0].recorded), (1, &None));
}

#[test]
fn an_unknown_field_is_passed_over_and_an_unknown_call_is_named_as_newer() {
    let (recording, events) = killing();
    // In CBOR: one more entry in the first map, with the key 99 and the value 0.
    let with_field = edited(&recording, |body| drop(body.splice(..1, [body[0] + 1, 0x18, 99, 0])));
    assert_eq!(steps(&mut Playback::open(&with_field).unwrap())[2].events, events[2]);

    let mut playback = Playback::open(&edited(&recording, |body| body.extend([0x82, 0x18, 99, 0xa0]))).unwrap();
    let error = std::iter::repeat_with(|| playback.step()).take(9).find_map(Result::err).unwrap();
    assert_eq!(error.code(), ErrorCode::NewerVersion);

    let error = Playback::open(&replaced(&recording, b"maxRewindMs", b"notKnownYet")).err().unwrap();
    assert_eq!(error.code(), ErrorCode::NewerVersion);
}

#[test]
fn a_world_that_has_been_used_cannot_start_recording() {
    let (mut world, _) = support::balls(Config::default(), 1);
    assert_eq!(world.start_recording().unwrap_err().code(), ErrorCode::InvalidValue);
}

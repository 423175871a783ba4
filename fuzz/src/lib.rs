//! What the fuzz targets share.

use hitreg::{
    Claim, Config, FireOptions, Level, PlayerDef, Pose, ReadyRig, Replay, Result, Rig, Sampling, Trigger, TriggerPull,
    Units, Vec3, Weapon, World, tree,
};
use siphasher::sip::SipHasher13;

/// A file around a body, with a true length and checksum, which a fuzzer would never find. The input's first byte
/// picks the version.
pub fn sealed(mark: &[u8; 8], input: &[u8]) -> Vec<u8> {
    let (version, body) = input.split_first().map_or((1, input), |(first, body)| (2 - u32::from(first & 1), body));
    let mut file = [mark, &version.to_le_bytes()[..], &(body.len() as u32).to_le_bytes(), body].concat();
    file.extend(SipHasher13::new().hash(&file).to_le_bytes());
    file
}

/// Other settings to judge a file again by: they move its shots in time, pad its hitboxes and check its movement.
pub fn changed(mut config: Config) -> Result<Config> {
    config.sampling = if config.sampling == Sampling::Nearest { Sampling::Sent } else { Sampling::Nearest };
    (config.max_rewind_ms, config.hitbox_padding_studs) = (0.5 * config.max_rewind_ms, 0.5);
    config.check_movement = !config.check_movement;
    Ok(config)
}

/// The parts of a match. A target replaces one with whatever was read.
#[expect(missing_docs, reason = "each is what its type says")]
pub struct Duel {
    pub level: Level,
    pub config: Config,
    pub rig: Rig,
    pub weapon: Weapon,
}

impl Default for Duel {
    fn default() -> Self {
        let rig = ReadyRig::R6.tree(Units::Studs).and_then(|rig| tree::read(&rig)).expect("it is ready-made");
        Self { level: Level::default(), config: Config::default(), rig, weapon: Weapon::new(30.0, 100.0, 0.0) }
    }
}

impl Duel {
    /// Two players who stand ten units apart, unless a definition is refused.
    pub fn begin(self) -> Result<(World, [hitreg::PlayerHandle; 2])> {
        let mut world = World::new(self.level.into(), self.config)?;
        world.add_rig("rig", self.rig)?;
        world.add_weapon("weapon", self.weapon)?;
        let mut join = |name: &str, z| {
            let player = world.add_player(name.into(), PlayerDef::new("rig", Some("weapon")))?;
            world.set_pose(player, &Pose::at(Vec3::Z * z)).map(|_| player)
        };
        let players = [join("near", 0.0)?, join("far", -10.0)?];
        Ok((world, players))
    }

    /// Whatever was accepted must be fit to shoot with, and its shots must replay.
    pub fn play(self) -> Result<()> {
        let mut trigger = Trigger::new([("weapon", self.weapon.clone())])?;
        let (mut world, [shooter, target]) = self.begin()?;
        for sequence in 1..3 {
            let now_ms = 20.0 * sequence as f64;
            world.tick(now_ms).expect("time goes forward");
            trigger.sync(world.weapon_status(shooter)?.as_ref(), now_ms, 0.0).expect("the status is the world's");
            trigger.pull(&TriggerPull::new("weapon", sequence), now_ms).expect("it has the weapon");
            let mut claim = Claim::default();
            (claim.sequence, claim.direction, claim.target) = (sequence, Some(Vec3::NEG_Z), Some(target));
            let options = FireOptions { impacts: true, ..FireOptions::default() };
            let shot = world.fire(shooter, &claim, &options).expect("the options are sound").shot;
            if let Ok(capture) = world.capture(shot) {
                tree::of(&Replay::of(&capture, None).expect("a capture opens")).expect("a replay is plain data");
            }
        }
        Ok(())
    }
}

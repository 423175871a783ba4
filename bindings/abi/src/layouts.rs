//! Every layout of the ABI, defined once. The other languages' constants are generated from these.

use crate::schema::{Field, Layout};
use bytemuck::{Pod, Zeroable};

/// x, y, z.
pub type Vec3 = [f32; 3];
/// x, y, z, w.
pub type Quat = [f32; 4];

macro_rules! layouts {
    ($($(#[doc = $doc:literal])+ $name:ident { $($(#[doc = $field_doc:literal])+ $field:ident: $type:ident,)+ })+) => {
        $(
            $(#[doc = $doc])+
            #[derive(Clone, Copy, Default, Pod, Zeroable)]
            #[repr(C)]
            pub struct $name { $($(#[doc = $field_doc])+ pub $field: $type,)+ }
        )+

        pub(crate) const LAYOUTS: &[Layout] = &[$(Layout {
            name: stringify!($name),
            meaning: concat!($($doc),+),
            size: size_of::<$name>(),
            fields: &[$(Field {
                name: stringify!($field),
                meaning: concat!($($field_doc),+),
                kind: stringify!($type),
                offset: std::mem::offset_of!($name, $field),
            }),+],
        }),+];
    };
}

layouts! {
    /// A handle, a number or a count.
    Word {
        /// As the call says.
        value: u32,
    }
    /// A time.
    Time {
        /// On the host's clock.
        ms: f64,
    }
    /// The secret behind random spread.
    Seed {
        /// Any finite number, drawn at random. The settings' own `seed` comes before it.
        value: f64,
    }
    /// Something to set for a player.
    Setting {
        /// A handle.
        player: u32,
        /// As the call says.
        value: u32,
    }
    /// A player's round trip.
    Latency {
        /// A handle.
        player: u32,
        /// 0.
        spare: u32,
        /// As the server measured it.
        round_trip_ms: f64,
    }
    /// A player's pose.
    Pose {
        /// A handle.
        player: u32,
        /// `PoseFlag`s.
        flags: u32,
        /// A stance's number; 0 is standing.
        stance: u32,
        /// Of the root.
        position: Vec3,
        /// Of the root.
        rotation: Quat,
        /// The view direction.
        aim: Vec3,
        /// In the world.
        eye: Vec3,
    }
    /// How many there are of each thing that follows, in this order.
    Poses {
        /// Handles.
        players: u32,
        /// The rest count f32s: three for each player.
        positions: u32,
        /// Four each, or none.
        rotations: u32,
        /// Three each, or none.
        aims: u32,
        /// Three each, or none.
        eyes: u32,
        /// Seven for each hitbox of each, or none.
        parts: u32,
    }
    /// The state of a player's animation.
    Animation {
        /// The main clip's number.
        clip: u32,
        /// A second clip's number, or `NONE`.
        blend_clip: u32,
        /// In the main clip.
        time_ms: f64,
        /// In the second clip.
        blend_time_ms: f64,
        /// The second clip's share.
        weight: f32,
        /// Upwards.
        aim_pitch_degrees: f32,
    }
    /// The rounds for the weapon in a player's hand.
    Ammo {
        /// A handle.
        player: u32,
        /// In the magazine. Going in, `NONE` leaves it as it is.
        loaded: u32,
        /// To reload from. Going in, `NONE` leaves it as it is; coming out, it means no end of them.
        reserve: u32,
    }
    /// What a client's trigger is told of the weapon in hand.
    WeaponStatus {
        /// Its number.
        weapon: u32,
        /// The rounds in the magazine.
        loaded: u32,
        /// From the last tick until a reload lets it fire, or 0.
        reload_left_ms: f64,
        /// The highest that has arrived, or -1 before the first claim.
        sequence: f64,
    }
    /// A wall that only the host knows.
    Occlusion {
        /// As its verdict numbered it.
        shot: f64,
        /// Which ray, from 0.
        ray: u32,
        /// Along the ray's path.
        distance: f32,
    }
    /// A straight piece of a projectile's path.
    Step {
        /// The shot that it came from.
        shot: f64,
        /// Which ray, from 0.
        ray: u32,
        /// How far it had flown at `from`.
        distance: f32,
        /// Where the step starts.
        from: Vec3,
        /// Where it ends.
        to: Vec3,
    }
    /// How a player stands.
    PlayerState {
        /// As of the last tick.
        health: f64,
        /// Their score.
        suspicion: f64,
        /// 0 or 1.
        alive: u32,
        /// Since they joined.
        kills: u32,
        /// A `Standing`.
        standing: u32,
        /// 0.
        spare: u32,
    }
    /// Where a moving solid goes.
    SolidMove {
        /// A handle.
        solid: u32,
        /// `MoveFlag`s.
        flags: u32,
        /// In the world.
        position: Vec3,
        /// In the world.
        rotation: Quat,
    }
    /// A ray into the past.
    Query {
        /// The moment to test.
        time_ms: f64,
        /// In the world.
        origin: Vec3,
        /// Of any length but zero.
        direction: Vec3,
        /// It may be infinite.
        range: f32,
        /// 0.
        spare: u32,
    }
    /// A shape in the past.
    ShapeQuery {
        /// The moment to test.
        time_ms: f64,
        /// A `ShapeKind`.
        kind: u32,
        /// 1 if `from` counts.
        has_from: u32,
        /// A box's size; or else a radius, a capsule's length and 0.
        size: Vec3,
        /// Of its centre.
        position: Vec3,
        /// About its centre.
        rotation: Quat,
        /// The point that players must be in sight of.
        from: Vec3,
        /// For a sweep: of any length but zero.
        direction: Vec3,
        /// For a sweep. It may be infinite.
        range: f32,
        /// 0.
        spare: u32,
    }
    /// A question about one or two players.
    Question {
        /// A handle.
        player: u32,
        /// Another, or 0.
        other: u32,
        /// The moment to test.
        time_ms: f64,
    }
    /// A line that a player may see some of.
    Line {
        /// A handle.
        player: u32,
        /// Its start.
        from: Vec3,
        /// Its end.
        to: Vec3,
        /// 0.
        spare: u32,
    }
    /// A top speed that a player is allowed for a time.
    Allowance {
        /// A handle.
        player: u32,
        /// A second.
        speed_studs: f32,
        /// From the last tick.
        for_ms: f64,
    }
    /// An attack that the host has made.
    Attack {
        /// Its number.
        shot: f64,
        /// The number under which its events name its weapon, until another weapon or attack is given it.
        weapon: u32,
        /// 0.
        spare: u32,
    }
    /// The aim that a spread is about.
    Aim {
        /// Any finite number.
        seed: f64,
        /// Of any length but zero.
        direction: Vec3,
        /// (0, 1, 0) for no roll.
        up: Vec3,
    }
    /// A client's claim, and what the server knows of it.
    Claim {
        /// The shooter's handle.
        shooter: u32,
        /// `ClaimFlag`s.
        flags: u32,
        /// A whole number below 2^53.
        sequence: f64,
        /// When the trigger was pulled.
        client_time_ms: f64,
        /// What was on the screen.
        view_time_ms: f64,
        /// The server's clock at arrival.
        received_ms: f64,
        /// A weapon's number, or `NONE` for a name that is unknown.
        weapon: u32,
        /// A player's handle, or 0.
        target: u32,
        /// In the world.
        origin: Vec3,
        /// Of unit length.
        direction: Vec3,
        /// For roll.
        up: Vec3,
        /// Third person.
        camera: Vec3,
        /// How many `ClaimedRay`s follow.
        ray_count: u32,
        /// Multiplies the spread's width.
        spread_scale: f32,
        /// Multiplies the damage.
        damage_scale: f64,
    }
    /// Where a client believes that a ray ended.
    ClaimedRay {
        /// The end point.
        position: Vec3,
        /// A player's handle, or 0.
        target: u32,
    }
    /// The judgement of a claim.
    Verdict {
        /// Counts the world's claims from 1.
        shot: f64,
        /// The claim's, or -1 if it was unusable.
        sequence: f64,
        /// The view time asked for.
        requested_time_ms: f64,
        /// The view time used.
        view_time_ms: f64,
        /// What a failed check measured.
        measured: f64,
        /// What it would have allowed.
        limit: f64,
        /// A `Status`.
        status: u32,
        /// A `RejectReason`, or 0.
        reason: u32,
        /// How many `ShotHit`s follow.
        hit_count: u32,
        /// How many `Impact`s follow those, or `NONE` if they were not asked for.
        impact_count: u32,
    }
    /// A hitbox that a ray met.
    Hit {
        /// A player's handle.
        target: u32,
        /// The number of the rig that they had then.
        rig: u32,
        /// Its place in that rig, from 0.
        hitbox: u32,
        /// From the ray's origin.
        distance: f32,
        /// Where the ray entered.
        position: Vec3,
    }
    /// A hit by a weapon.
    ShotHit {
        /// What was hit, and where.
        hit: Hit,
        /// Which ray, from 0.
        ray: u32,
        /// Not yet capped by health.
        damage: f64,
        /// `HitFlag`s.
        flags: u32,
        /// An `Outcome`.
        outcome: u32,
    }
    /// Where a ray ended.
    Impact {
        /// A `Struck`.
        struck: u32,
        /// As `struck` says.
        subject: u32,
        /// From the ray's origin.
        distance: f32,
        /// The end point.
        position: Vec3,
        /// Out of the surface.
        normal: Vec3,
    }
    /// What every event starts with.
    Event {
        /// An `EventKind`.
        kind: u32,
        /// The event's bytes, these included, so that a host can step over a kind that it does not know.
        size: u32,
        /// The handle of the shooter, or of the player whom it concerns.
        player: u32,
        /// The event's next handle, weapon's number or code, or 0.
        detail: u32,
        /// The shot, or 0.
        shot: f64,
    }
    /// What follows the `Event` of a projectile, before any later field.
    Landing {
        /// Which ray, from 0.
        ray: u32,
        /// Its distance is along the whole path.
        impact: Impact,
    }
    /// What follows the `Event` of damage, before any later field.
    Damage {
        /// The health taken.
        amount: f64,
        /// The health left.
        health: f64,
    }
    /// What follows the `Event` of a signal, before any later field.
    Evidence {
        /// What the check measured.
        measured: f64,
        /// What an honest client stays within.
        limit: f64,
        /// The player's score now.
        suspicion: f64,
    }
}

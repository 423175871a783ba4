//! hitreg's flat ABI: numbers and little-endian byte buffers, with status codes and never a trap.
//!
//! Every call has one shape. The host writes its input at [`hitreg_input`], calls `function(handle, length)`, and gets
//! back how many bytes there are to read at [`hitreg_output`]. A negative result is an error's code.

mod calls;
pub mod constants;
mod io;
pub mod layouts;
pub mod schema;
mod table;

use hitreg::{ClaimedRay, Error, Level, Playback, PlayerHandle, Result, Trigger, Vec3, World};
use io::{Input, Output};
use std::{cell::RefCell, sync::Arc};
use table::Table;

#[cfg(target_endian = "big")]
compile_error!("the layouts are read in place, and are little-endian");

/// Rises when a call or a field is added. What an earlier version had keeps working.
pub const VERSION: u32 = 2;
/// The most input that one call takes.
pub const INPUT_BYTES: usize = 256 << 20;

struct State {
    /// Words rather than bytes, so that a script can write whole arrays of floats into it.
    input: Vec<u64>,
    output: Output,
    objects: Objects,
}

struct Objects {
    levels: Table<Arc<Level>>,
    drafts: Table<calls::drafts::Draft>,
    worlds: Table<Box<World>>,
    playbacks: Table<Box<Playback>>,
    triggers: Table<Trigger>,
    players: Vec<PlayerHandle>,
    rays: Vec<ClaimedRay>,
    directions: Vec<Vec3>,
}

thread_local! {
    static STATE: RefCell<State> = const {
        let objects = Objects { levels: Table::new("level"), drafts: Table::new("draft"), worlds: Table::new("world"), playbacks: Table::new("playback"), triggers: Table::new("trigger"), players: Vec::new(), rays: Vec::new(), directions: Vec::new() };
        RefCell::new(State { input: Vec::new(), output: Output(Vec::new()), objects })
    };
}

impl State {
    fn reserve(&mut self, length: usize) -> Option<&mut [u8]> {
        let words = Some(length.div_ceil(8).max(1)).filter(|_| length <= INPUT_BYTES)?;
        // A level's worth of room is given back as soon as less will do.
        if words > self.input.len() || (self.input.len() > 1 << 17 && words < self.input.len() / 2) {
            self.input = vec![0; words];
        }
        Some(&mut bytemuck::cast_slice_mut(&mut self.input)[..length])
    }
}

#[inline(always)]
fn dispatch(handle: u32, length: u32, call: impl FnOnce(&mut Objects, u32, Input, &mut Output) -> Result<()>) -> i32 {
    STATE.with_borrow_mut(|State { input, output, objects }| {
        output.0.clear();
        match Input::new(input, length).and_then(|input| call(objects, handle, input, output)) {
            Ok(()) => output.0.len() as i32,
            Err(error) => output.fail(&error),
        }
    })
}

/// One copy for all the calls.
#[inline(never)]
fn dispatch_by_pointer(handle: u32, length: u32, call: fn(&mut Objects, u32, Input, &mut Output) -> Result<()>) -> i32 {
    dispatch(handle, length, call)
}

#[inline(never)]
fn refuse() -> i32 {
    dispatch(0, 0, |_, _, _, _| Err(Error::not_in_slim("this call")))
}

/// One call of the ABI.
pub type Function = extern "C" fn(handle: u32, length: u32) -> i32;

/// Makes a call from Rust, with no pointers. Returns its result and the bytes that it wrote.
pub fn call(function: Function, handle: u32, input: &[u8]) -> (i32, Vec<u8>) {
    STATE.with_borrow_mut(|state| state.reserve(input.len()).map(|room| room.copy_from_slice(input)));
    let result = function(handle, u32::try_from(input.len()).unwrap_or(u32::MAX));
    (result, STATE.with_borrow(|state| state.output.0.clone()))
}

#[expect(unsafe_code, reason = "exports need unmangled names, and the prefix keeps them from clashing")]
mod exports {
    use super::*;

    /// Returns [`VERSION`].
    #[unsafe(no_mangle)]
    pub extern "C" fn hitreg_version() -> u32 {
        VERSION
    }

    /// The address of room for `length` bytes of input, aligned to 8, or null past [`INPUT_BYTES`].
    /// It holds until this is called again.
    #[unsafe(no_mangle)]
    pub extern "C" fn hitreg_input(length: u32) -> *mut u8 {
        STATE.with_borrow_mut(|state| state.reserve(length as usize).map_or(std::ptr::null_mut(), <[u8]>::as_mut_ptr))
    }

    /// The address of the last call's output. It moves only when a call fails, or writes more than any before it.
    #[unsafe(no_mangle)]
    pub extern "C" fn hitreg_output() -> *const u8 {
        STATE.with_borrow(|state| state.output.0.as_ptr())
    }

    /// A call that is marked `full` is left out of `hitreg/slim`.
    macro_rules! functions {
        ($($(#[doc = $doc:literal])+ $name:ident = $call:path $(, $full:ident)?;)+) => {
            $(
                $(#[doc = $doc])+
                #[unsafe(no_mangle)]
                pub extern "C" fn $name(handle: u32, length: u32) -> i32 {
                    match (cfg!(hitreg_slim), stringify!($($full)?).is_empty()) {
                        (false, _) => dispatch(handle, length, $call),
                        (true, true) => dispatch_by_pointer(handle, length, $call),
                        (true, false) => refuse(),
                    }
                }
            )+

            /// Every call's name, description and function.
            pub const FUNCTIONS: &[(&str, &str, Function)] = &[$((stringify!($name), concat!($($doc),+), $name)),+];
        };
    }

    use calls::{
        arms, attacks, captures, definitions, drafts, players, questions, shots, solids, ticks, triggers, watch,
    };

    functions! {
        /// No handle. In: a tree of meshes and solids. Out: `Word`, the level's handle.
        hitreg_level_create = definitions::level_create;
        /// No handle. Begins a level that is built in short steps. Out: `Word`, a draft's handle.
        hitreg_draft_create = drafts::create, full;
        /// A draft's handle. In: a tree of a mesh.
        hitreg_draft_add_mesh = drafts::add_mesh, full;
        /// A draft's handle. In: a tree of a solid.
        hitreg_draft_add_solid = drafts::add_solid, full;
        /// A draft's handle. Works for some microseconds. Out: nothing, or at last `Word`, the level's handle.
        hitreg_draft_step = drafts::step, full;
        /// A draft's handle, finished or not.
        hitreg_draft_dispose = drafts::dispose, full;
        /// A level's handle. Worlds that use the level keep it alive.
        hitreg_level_dispose = definitions::level_dispose;
        /// No handle. In: the bytes of a JSON config file. Out: a tree of its settings, which have been checked.
        hitreg_config_parse = definitions::config_parse, full;
        /// No handle. In: a tree of a ready-made rig's name, and a tree of units. Out: a tree of the rig.
        hitreg_ready_rig = definitions::ready_rig;
        /// A level's handle, or 0. In: `Seed`, a tree of a preset's name or null, and a tree of settings.
        /// Out: `Word`, the world's handle.
        hitreg_world_create = definitions::world_create;
        /// A world's handle, as for every call below that does not say otherwise.
        hitreg_world_dispose = definitions::world_dispose;
        /// Out: a tree of every setting in force but the seed.
        hitreg_config = definitions::config;
        /// In: a tree of a name, and a tree of a rig. Until one is removed, rigs count from 0 as they are added.
        hitreg_add_rig = definitions::add_rig;
        /// In: a tree of a name, and a tree of a weapon. Until one is removed or the host attacks, weapons count from 0.
        hitreg_add_weapon = definitions::add_weapon;
        /// In: a tree of a name. Out: `Word`, the weapon's number.
        hitreg_find_weapon = definitions::find_weapon;
        /// In: `Word`, a player, and a tree of a name. Out: `Word`, that stance's number in the player's rig.
        hitreg_find_stance = players::find_stance;
        /// As `hitreg_find_stance`, for a clip.
        hitreg_find_clip = players::find_clip;
        /// In: a tree of an id, and a tree of a player. Out: `Word`, the player's handle.
        hitreg_add_player = players::add;
        /// In: `Word`, a player, and a tree of changes.
        hitreg_update_player = players::update;
        /// In: `Word`, a player.
        hitreg_remove_player = players::remove;
        /// In: `Setting`, with a weapon's number or `NONE`.
        hitreg_equip = arms::equip;
        /// In: `Word`, a player. Out: `Word`, 1 if a reload began.
        hitreg_reload = arms::reload, full;
        /// In: `Word`, a player. Out: `Ammo`, or nothing if the weapon in hand has no magazine.
        hitreg_ammo = arms::ammo, full;
        /// In: `Ammo`.
        hitreg_set_ammo = arms::set_ammo, full;
        /// In: `Latency`.
        hitreg_set_latency = players::set_latency;
        /// In: `Setting`, with 0 or 1.
        hitreg_set_shield = players::set_shield;
        /// In: `Setting`, with 0 or 1.
        hitreg_set_relevant = players::set_relevant;
        /// In: `Word`, a player.
        hitreg_kill = players::kill;
        /// In: `Pose`, and then the f32s of explicit parts or an `Animation`.
        /// Out: nothing, or one byte if the pose was unusable.
        hitreg_set_pose = players::set_pose;
        /// In: `Poses`, and what it counts. Out: a u32 for each player whose pose was unusable.
        hitreg_set_poses = players::set_poses;
        /// As `hitreg_set_pose`.
        hitreg_teleport = players::teleport;
        /// As `hitreg_set_pose`.
        hitreg_respawn = players::respawn;
        /// In: `Word`, a player. Out: `PlayerState`.
        hitreg_player = players::state;
        /// In: `Word`, a player. Out: a tree of their record.
        hitreg_export_record = players::export_record, full;
        /// In: `Word`, a player, and a tree of a record.
        hitreg_import_record = players::import_record, full;
        /// In: `Word`, a player. Out: a tree of the findings against them.
        hitreg_findings = watch::findings, full;
        /// No handle. In: a tree of settings, and a tree of a record. Out: a tree of its findings.
        hitreg_record_findings = watch::record_findings, full;
        /// No handle. In: a tree of targets, and then a tree for each record. Out: a tree of settings.
        hitreg_calibrate = watch::calibrate, full;
        /// In: a tree of an id, and a tree of a solid. Out: `Word`, the solid's handle.
        hitreg_add_solid = solids::add;
        /// In: `Word`, a place in the level's list of solids, from 0. Out: `Word`, the handle that it now moves by.
        hitreg_detach_solid = solids::detach;
        /// In: as `hitreg_detach_solid`.
        hitreg_erase_solid = solids::erase;
        /// In: `SolidMove`.
        hitreg_move_solid = solids::shift;
        /// In: `Word`, a solid.
        hitreg_remove_solid = solids::remove;
        /// In: `Time`. Out: an `Event` for each thing that happened, each followed by the rest of its kind's fields.
        hitreg_tick = ticks::tick;
        /// Marks the last tick as sent to clients.
        hitreg_mark_sent = ticks::mark_sent;
        /// Out: `Word`, the bytes that the history takes.
        hitreg_history_bytes = ticks::history_bytes, full;
        /// In: `Claim`, its `ClaimedRay`s, and then a u32 for each player to ignore.
        /// Out: `Verdict`, its `ShotHit`s and its `Impact`s.
        hitreg_fire = shots::fire;
        /// In: `Occlusion`, and three f32s if the surface's normal is known.
        hitreg_occlude = shots::occlude, full;
        /// In: three f32s.
        hitreg_set_wind = shots::set_wind, full;
        /// Out: a `Step` for each step that a projectile took in the last tick or since.
        hitreg_projectile_steps = shots::projectile_steps, full;
        /// In: `Query`, and then a u32 for each player to ignore. Out: `Hit`, or nothing for a miss.
        hitreg_hit_test = shots::hit_test;
        /// In: as `hitreg_hit_test`. Out: `Impact`.
        hitreg_raycast = shots::raycast;
        /// No handle. In: `Aim`, and a tree of a spread. Out: three f32s for each ray.
        hitreg_spread_directions = shots::spread_directions;
        /// In: `Time`, or nothing for the newest tick. Out: a tree of the hitboxes, moving solids and projectiles.
        hitreg_scene = captures::scene, full;
        /// In: an f64, a shot's number. Out: the bytes of its capture.
        hitreg_capture = captures::capture, full;
        /// In: as `hitreg_capture`. Out: the capture as text.
        hitreg_capture_text = captures::capture_text, full;
        /// No handle. In: a tree of settings to change, and the bytes or text of a capture. Out: a tree of its replay.
        hitreg_replay = captures::replay, full;
        /// Keeps every later call. It must be the world's first.
        hitreg_start_recording = captures::start_recording, full;
        /// Out: the bytes of the recording so far.
        hitreg_recording = captures::recording, full;
        /// No handle. In: the bytes of a recording. Out: `Word`, a playback's handle.
        hitreg_playback_open = captures::playback_open, full;
        /// A playback's handle. Out: a tree of its span, config and level, and whether it is judged again.
        hitreg_playback_contents = captures::playback_contents, full;
        /// A playback's handle. Out: a tree of the next tick's shots and events, or of null at the end.
        hitreg_playback_step = captures::playback_step, full;
        /// A playback's handle. Otherwise as `hitreg_capture`.
        hitreg_playback_capture = captures::playback_capture, full;
        /// A playback's handle. Otherwise as `hitreg_scene`.
        hitreg_playback_scene = captures::playback_scene, full;
        /// A playback's handle. Out: a tree of each player so far, with their record and findings.
        hitreg_playback_players = watch::playback_players, full;
        /// A playback's handle.
        hitreg_playback_dispose = captures::playback_dispose, full;
        /// In: `Word`, a player. Out: `WeaponStatus`, or nothing if the weapon in hand has no magazine.
        hitreg_weapon_status = triggers::weapon_status, full;
        /// No handle. In: a tree of weapons by name. Out: `Word`, a trigger's handle.
        hitreg_trigger_create = triggers::create;
        /// A trigger's handle. In: a tree of a pull, and a tree of the time. Out: a tree of the action's name.
        hitreg_trigger_pull = triggers::pull;
        /// A trigger's handle. In: trees of a weapon's status or null, of the time, and of the round trip or null.
        hitreg_trigger_sync = triggers::sync;
        /// A trigger's handle.
        hitreg_trigger_dispose = triggers::dispose;
        /// As `hitreg_playback_open`, with a tree of settings to change before the bytes. Every shot is judged again.
        hitreg_playback_rejudge = captures::playback_rejudge, full;
        /// In: a tree of a name. Out: `Word`, the rig's number.
        hitreg_find_rig = definitions::find_rig;
        /// In: a tree of a name.
        hitreg_remove_rig = definitions::remove_rig;
        /// In: a tree of a name, and a tree of the fields that change.
        hitreg_update_weapon = definitions::update_weapon;
        /// In: a tree of a name.
        hitreg_remove_weapon = definitions::remove_weapon;
        /// In: a tree of the settings that change.
        hitreg_update_config = definitions::update_config;
        /// In: `Word`, a player. Out: `Word`, 1 if a reload was under way.
        hitreg_cancel_reload = arms::cancel_reload, full;
        /// In: as `hitreg_fire`. Out: `Time`.
        hitreg_view_time = shots::view_time;
        /// In: `Question`. Out: a tree of the player's pose, or nothing if they had none.
        hitreg_pose_at = questions::pose_at;
        /// In: `Question`, with a viewer and a target. Out: nothing, or one byte if the target is in sight.
        hitreg_can_see = questions::can_see;
        /// In: `ShapeQuery`, and then a u32 for each player to ignore. Out: a `Hit` for each player whom it touches.
        hitreg_overlap = questions::overlap;
        /// As `hitreg_overlap`.
        hitreg_sweep = questions::sweep;
        /// In: `Word`, a player, or 0 for the world. Out: a tree of what became of their claims.
        hitreg_stats = questions::stats, full;
        /// In: `Word`, a viewer. Out: a u32 for each player whom their next snapshot must hold.
        hitreg_visible_to = questions::visible_to, full;
        /// In: `Line`. Out: the `Line` that is in the player's sight, or nothing.
        hitreg_visible_part = questions::visible_part, full;
        /// In: `Word`, a level's handle, for a world that has no level.
        hitreg_set_level = definitions::set_level;
        /// In: `Allowance`.
        hitreg_allow_motion = players::allow_motion, full;
        /// In: `Setting`, with the target and who did it or 0; a tree of a cause without its `by`; and a tree of the
        /// amount. Out: `Attack`.
        hitreg_damage = attacks::damage, full;
        /// As `hitreg_damage`, with no target, and with trees of a position and of a splash for the amount.
        hitreg_explode = attacks::explode, full;
        /// In: `Setting`, with 0 and who launches; and trees of a weapon's name, an origin and a direction. Out: `Attack`.
        hitreg_launch = attacks::launch, full;
        /// In: `Occlusion`, for its shot and ray; and a tree of "detonate", "remove" or a velocity. Out: `Word`, 1 if it was in flight.
        hitreg_steer = attacks::steer, full;
        /// No handle. In: `Aim`, and a tree of a step of recoil. Out: three f32s.
        hitreg_recoil_direction = shots::recoil_direction;
        /// A trigger's handle. In: a tree of a name, and a tree of a weapon or null.
        hitreg_trigger_set_weapon = triggers::set_weapon;
        /// A trigger's handle. In: a tree of a weapon's name, and a tree of the time.
        hitreg_trigger_equip = triggers::equip;
        /// A trigger's handle. Out: a tree of the last shot's step of recoil.
        hitreg_trigger_recoil = triggers::recoil;
        /// No handle. In: a tree of later events or of null, and the bytes or text of a capture. Out: the capture's bytes.
        hitreg_capture_finish = captures::finish, full;
        /// As `hitreg_playback_rejudge`. Out: a tree of what the settings change in the whole match.
        hitreg_recording_compare = captures::compare, full;
        /// A playback's handle. In: a tree of a player's id. Out: a tree of the ids of those who are visible to them.
        hitreg_playback_visible_to = captures::playback_visible_to, full;
    }
}

pub use exports::*;

#[cfg(target_arch = "wasm32")]
mod allocator;

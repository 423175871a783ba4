//! A value tree, read as each kind of definition.
#![no_main]

use hitreg::{Config, Level, Weapon, tree::read};
use hitreg_fuzz::Duel;

libfuzzer_sys::fuzz_target!(|tree: &[u8]| {
    let duels = [
        read(tree).and_then(|def| Level::of(&def)).map(|level| Duel { level, ..Duel::default() }),
        Config::default().with_tree(tree).map(|config| Duel { config, ..Duel::default() }),
        read(tree).map(|rig| Duel { rig, ..Duel::default() }),
        read(tree).map(|weapon| Duel { weapon, ..Duel::default() }),
        Weapon::new(30.0, 100.0, 0.0).with_tree(tree).map(|weapon| Duel { weapon, ..Duel::default() }),
    ];
    duels.into_iter().for_each(|duel| drop(duel.and_then(Duel::play)));
});

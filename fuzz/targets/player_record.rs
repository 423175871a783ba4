//! Players' records. One that is taken must come out again as one that can be taken, and several must calibrate to
//! settings that a world takes.
#![no_main]

use hitreg::{CalibrationTargets, Config, PlayerRecord, Result, World, tree};

fn import(record: &[u8]) -> Result<()> {
    let record = PlayerRecord::from_tree(record)?;
    let (mut world, [player, other]) = hitreg_fuzz::Duel::default().begin()?;
    world.import_record(player, &record)?;
    world.tick(0.0).expect("it is the first tick");
    tree::of(&hitreg::findings(&record, &Config::default())?)?;
    let exported = tree::of(&world.export_record(player)?)?;
    PlayerRecord::from_tree(&exported).and_then(|record| world.import_record(other, &record)).expect("it was exported");
    Ok(())
}

/// The records are repeated until there are enough.
fn calibrate(mut trees: &[u8]) -> Result<()> {
    let mut records: Vec<PlayerRecord> = Vec::new();
    while let Ok((record, rest)) = tree::read_first(trees) {
        records.push(record);
        trees = rest;
    }
    let records: Vec<_> = records.into_iter().cycle().take(40).collect();
    let config = hitreg::calibrate(&records, &CalibrationTargets::default())?.apply(Config::default());
    World::new(Default::default(), config).expect("the settings are in range");
    Ok(())
}

libfuzzer_sys::fuzz_target!(|trees: &[u8]| drop((import(trees), calibrate(trees))));

//! The body of a recording, played through with each shot captured, and then compared under other settings.
#![no_main]

use hitreg::{Playback, Result, tree};

fn play(file: &[u8]) -> Result<()> {
    let mut playback = Playback::open(file)?;
    tree::of(&playback.contents())?;
    let mut shot = 1;
    while let Some(step) = playback.step()? {
        tree::of(&step)?;
        tree::of(&playback.world().scene(None)?)?;
        shot += u64::from(playback.world().capture(shot).is_ok());
    }
    for player in playback.players() {
        drop(playback.visible_to(&player.id));
    }
    tree::of(&Playback::compare(file, hitreg_fuzz::changed)?).map(drop)
}

libfuzzer_sys::fuzz_target!(|body: &[u8]| drop(play(&hitreg_fuzz::sealed(b"hitregR\n", body))));

//! The body of a capture, and the same bytes as a whole file or as text: replayed, judged again and finished.
#![no_main]

use hitreg::{Replay, Result, finish_capture, tree};

fn open(file: &[u8]) -> Result<()> {
    let finished = finish_capture(file, &[]);
    tree::of(&Replay::of(file, None)?)?;
    Replay::of(&finished.expect("what replays can be finished"), None).expect("and then still replays");
    tree::of(&Replay::rejudge(file, hitreg_fuzz::changed)?).map(drop)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for file in [bytes, &hitreg_fuzz::sealed(b"hitregC\n", bytes)] {
        drop(open(file));
    }
});

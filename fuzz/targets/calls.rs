//! A sequence of ABI calls. Each is a function's number, a handle, a 16-bit length and that much input. If the number
//! has its top bit set, the call is made again with a length that is not the input's.
#![no_main]

use hitreg_abi::FUNCTIONS;

const _: () = assert!(FUNCTIONS.len() <= 128, "a function's number has seven bits");

fn make(mut calls: &[u8]) {
    while let Some((&[number, a, b, c, d, low, high], rest)) = calls.split_first_chunk() {
        let (input, handle);
        (input, calls) = rest.split_at(rest.len().min(u16::from_le_bytes([low, high]).into()));
        handle = u32::from_le_bytes([a, b, c, d]);
        let function = FUNCTIONS[usize::from(number & 127) % FUNCTIONS.len()].2;
        let (result, output) = hitreg_abi::call(function, handle, input);
        assert!(result < 0 || result as usize == output.len());
        if number > 127 {
            function(handle, u32::from(low).rotate_left(high.into()));
        }
    }
}

// The ABI's objects belong to a thread, so a new thread starts with none.
libfuzzer_sys::fuzz_target!(|calls: &[u8]| std::thread::scope(|scope| drop(scope.spawn(|| make(calls)))));

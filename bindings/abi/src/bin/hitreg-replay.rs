//! Makes ABI calls natively, so that the tests can compare the bytes with wasm's.
//!
//! Each line in is `function handle input`, and each line out is `result output`, with the bytes in hexadecimal.

use std::error::Error;
use std::io::{self, Write};

fn main() -> Result<(), Box<dyn Error>> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    for line in io::stdin().lines() {
        let line = line?;
        let [name, handle, hex] = line.split(' ').collect::<Vec<_>>()[..] else {
            return Err("expected three words".into());
        };
        let function = hitreg_abi::FUNCTIONS.iter().find(|function| function.0 == name).ok_or("unknown function")?.2;
        let input = hex.as_bytes().chunks(2).map(|pair| Ok(u8::from_str_radix(str::from_utf8(pair)?, 16)?));
        let (result, output) =
            hitreg_abi::call(function, handle.parse()?, &input.collect::<Result<Vec<_>, Box<dyn Error>>>()?);
        write!(out, "{result} ")?;
        output.iter().try_for_each(|byte| write!(out, "{byte:02x}"))?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}

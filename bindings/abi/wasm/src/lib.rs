//! The flat ABI as a wasm module with no imports. It is a crate of its own because cargo leaves link-time
//! optimisation out of a library that other crates use too.

use hitreg_abi as _;

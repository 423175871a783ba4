//! Built alone for wasm, this has its own panic handler, which clashes with std's if the core brings std in.
#![no_std]

pub use hitreg::World;

#[cfg(target_arch = "wasm32")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

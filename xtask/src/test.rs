//! The linters, and then every test.

use crate::build;
use crate::tools::{self, WASM, WasmCargo};
use anyhow::Result;
use xshell::{Shell, cmd};

pub fn all(shell: &Shell) -> Result<()> {
    build::all(shell)?;
    lint(shell)?;
    let packages = ["--locked", "--workspace", "--exclude=xtask"];
    // With the tests' own features, so that the native replayer shares their build.
    cmd!(shell, "cargo build {packages...} --all-targets").run()?;
    cmd!(shell, "cargo test {packages...}").run()?;

    let replay = tools::target_dir(shell).join("debug/hitreg-replay").with_extension(std::env::consts::EXE_EXTENSION);
    let mut files = shell.read_dir("tests/js")?;
    files.retain(|file| file.to_string_lossy().ends_with(".test.mjs"));
    Ok(cmd!(shell, "node --test --test-reporter=spec {files...}").env("HITREG_REPLAY", replay).quiet().run()?)
}

fn lint(shell: &Shell) -> Result<()> {
    tools::rust_linters(shell)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace --all-targets -- -D warnings").run()?;
    cmd!(shell, "cargo doc --locked --no-deps --package hitreg").env("RUSTDOCFLAGS", "-D warnings").run()?;
    tools::node_tool(shell, "@biomejs/biome/bin/biome").args(["ci", "--error-on-warnings"]).run()?;

    tools::node_tool(shell, "typescript/bin/tsc").args(["--project", "web-demo"]).run()?;

    // One check shows that the core links no std, and lints the SIMD code that the native build leaves out.
    let check = WasmCargo::find(shell)?.command(shell)?.args([
        "clippy",
        "--locked",
        "--package=hitreg-no-std",
        "--package=hitreg",
    ]);
    let check = check.args(["--target", WASM, "--target-dir"]).arg(tools::target_dir(shell).join("no-std"));
    Ok(check.args(["--", "-D", "warnings"]).env("RUSTFLAGS", "-Ctarget-feature=+simd128").run()?)
}

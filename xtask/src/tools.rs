//! Finds or installs what the tasks need.

use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::{env, fs};
use xshell::{Cmd, Shell, cmd};

pub const WASM: &str = "wasm32-unknown-unknown";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
/// conda-forge has the wasm target for only some versions of Rust, and it must match the compiler's.
const CONDA_RUST: &str = "1.96.0";
const RUNTIMES: [&str; 2] = ["bun@1.5.0", "deno@2.9.6"];

pub fn target_dir(shell: &Shell) -> PathBuf {
    shell.current_dir().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Whether `output` is missing, or older than `input` or than anything in that folder.
pub fn is_outdated(output: &Path, input: &Path) -> bool {
    let modified = |path| fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
    let mut entries = fs::read_dir(input).into_iter().flatten().flatten();
    modified(output) < modified(input) || entries.any(|entry| is_outdated(output, &entry.path()))
}

/// Runs a command on the user's own terminal.
pub fn interactively(command: Cmd, task: &str) -> Result<()> {
    ensure!(std::process::Command::from(command).status()?.success(), "{task} failed");
    Ok(())
}

/// Luau and libFuzzer are built from their source.
pub fn cpp_compiler(shell: &Shell) -> Result<()> {
    let is_chosen = cfg!(windows) || env::var_os("CXX").is_some();
    let is_found = is_chosen || cmd!(shell, "c++ --version").quiet().read().is_ok();
    ensure!(is_found, "a C++17 compiler is needed: install g++ or clang++");
    Ok(())
}

pub fn node_modules(shell: &Shell) -> Result<()> {
    let version =
        cmd!(shell, "node --version").quiet().read().context("Node.js 20.19 or later is needed, on the PATH")?;
    let numbers: Vec<u32> = version.trim_start_matches('v').split('.').filter_map(|part| part.parse().ok()).collect();
    ensure!(numbers[..] >= [20, 19][..], "Node.js 20.19 or later is needed to build, and this is {version}");
    let root = shell.current_dir();
    if is_outdated(&root.join("node_modules/.package-lock.json"), &root.join("package-lock.json"))
        || !root.join("node_modules/typescript").exists()
    {
        // The package's own `preprepare` script is this very build.
        eprintln!("{}", cmd!(shell, "{NPM} ci --ignore-scripts --include=dev --dry-run=false").read()?);
    }
    Ok(())
}

/// The folder of Bun's and Deno's programs, if they can be installed. They are too large to be among the npm packages.
pub fn other_runtimes(shell: &Shell) -> Option<PathBuf> {
    let prefix = target_dir(shell).join("runtimes");
    let bin = prefix.join("node_modules/.bin");
    let runs = || ["bun", "deno"].iter().all(|name| shell.cmd(bin.join(name)).arg("--version").quiet().read().is_ok());
    let install = cmd!(shell, "{NPM} install --prefix {prefix} --no-audit --ignore-scripts=false {RUNTIMES...}");
    (runs() || (install.run().is_ok() && runs())).then_some(bin)
}

/// A program that one of the npm packages installed.
pub fn node_tool<'a>(shell: &'a Shell, path: &str) -> Cmd<'a> {
    cmd!(shell, "node node_modules/{path}").quiet()
}

/// A cargo that can build for wasm: the user's own if rustup can give it the target, or else conda-forge's.
pub struct WasmCargo(Option<PathBuf>);

impl WasmCargo {
    pub fn find(shell: &Shell) -> Result<Self> {
        let libraries = cmd!(shell, "rustc --print target-libdir --target {WASM}").quiet().read()?;
        let prefix = target_dir(shell).join("conda-rust");
        let conda = Self(Some(prefix.join("bin")));
        if Path::new(&libraries).exists() {
            return Ok(Self(None));
        }
        if prefix.join("lib/rustlib").join(WASM).exists() {
            return Ok(conda);
        }
        if cmd!(shell, "rustup target add {WASM}").run().is_ok() && Path::new(&libraries).exists() {
            return Ok(Self(None));
        }
        let install = cmd!(
            shell,
            "micromamba create -y -q -p {prefix} -c conda-forge rust={CONDA_RUST} rust-std-{WASM}={CONDA_RUST}"
        );
        match install.run() {
            Ok(()) => Ok(conda),
            Err(_) => bail!("Rust's {WASM} target is needed. Neither rustup nor micromamba could install it"),
        }
    }

    pub fn command<'a>(&self, shell: &'a Shell) -> Result<Cmd<'a>> {
        let Some(bin) = &self.0 else { return Ok(shell.cmd("cargo").quiet()) };
        cargo_in(shell, bin)
    }
}

/// The cargo of a toolchain that rustup does not manage.
fn cargo_in<'a>(shell: &'a Shell, bin: &Path) -> Result<Cmd<'a>> {
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([bin.to_owned()].into_iter().chain(env::split_paths(&path)))?;
    Ok(shell.cmd(bin.join("cargo")).env("PATH", path).env("RUSTC", bin.join("rustc")).quiet())
}

/// The cargo of one version of Rust, from rustup or else conda-forge. None if neither can install it.
pub fn cargo_of_version<'a>(shell: &'a Shell, version: &str) -> Result<Option<Cmd<'a>>> {
    let succeeds = |command: Cmd| command.quiet().ignore_stdout().ignore_stderr().run().is_ok();
    let prefix = target_dir(shell).join(format!("conda-rust-{version}"));
    let bin = prefix.join("bin");
    if !bin.join("cargo").exists() {
        if succeeds(cmd!(shell, "rustup run {version} cargo --version"))
            || succeeds(cmd!(shell, "rustup toolchain install {version} --profile minimal --no-self-update"))
        {
            return Ok(Some(cmd!(shell, "rustup run {version} cargo").quiet()));
        }
        if !succeeds(cmd!(shell, "micromamba create -y -q -p {prefix} -c conda-forge rust={version}")) {
            return Ok(None);
        }
    }
    cargo_in(shell, &bin).map(Some)
}

pub fn rust_linters(shell: &Shell) -> Result<()> {
    for (command, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if cmd!(shell, "cargo {command} --version").quiet().ignore_stderr().read().is_err() {
            cmd!(shell, "rustup component add {component}").run().with_context(|| format!("{component} is needed"))?;
        }
    }
    Ok(())
}

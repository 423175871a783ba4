//! Builds pkg/abi, the wasm with no imports, and pkg/js, the npm package's files with its debugger.

use crate::tools::{self, WASM, WasmCargo};
use crate::{generate, passes};
use anyhow::{Result, ensure};
use std::path::Path;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

const GENERATED: &str = "bindings/js/ts/generated";

struct Variant {
    name: &'static str,
    profile: &'static str,
    flags: &'static str,
    is_slim: bool,
    /// For the npm package's module.
    pass: Option<fn(&mut walrus::Module)>,
}

const SCALAR: Variant = Variant { name: "scalar", profile: "wasm", flags: "", is_slim: false, pass: None };
const SIMD: Variant =
    Variant { name: "simd", flags: "-Ctarget-feature=+simd128", pass: Some(passes::lower_copies), ..SCALAR };
/// SIMD code is the shorter, and what is inlined for speed is not inlined here.
const SLIM_FLAGS: &str = "--cfg hitreg_slim -Ctarget-feature=+simd128 -Cllvm-args=-force-remove-attribute=alwaysinline";
const SLIM: Variant =
    Variant { name: "slim", profile: "slim", flags: SLIM_FLAGS, is_slim: true, pass: Some(passes::trap_on_panic) };

/// wasm-opt would inline any function that has one caller, and make some too long for a Luau script.
const FOR_SPEED: &[&str] = &["-O2", "--one-caller-inline-max-function-size=4000"];
const FOR_SIZE: &[&str] =
    &["-Oz", "--one-caller-inline-max-function-size=20", "--zero-filled-memory", "--reorder-functions-by-name"];

pub fn wasm(shell: &Shell) -> Result<()> {
    tools::node_modules(shell)?;
    let cargo = &WasmCargo::find(shell)?;
    // Most of each build runs on one core.
    let [glue, simd_glue, slim_glue] = std::thread::scope(|scope| {
        let builds = [SCALAR, SIMD, SLIM].map(|variant| {
            let shell = shell.clone();
            scope.spawn(move || build_variant(&shell, cargo, &variant))
        });
        builds.map(|build| build.join().expect("the build does not panic"))
    });
    let glue = glue?;
    ensure!(glue == simd_glue? && glue == slim_glue?, "the builds' glue differs");
    shell.write_file(format!("{GENERATED}/glue.ts"), generate::glue(&glue))?;
    Ok(shell.write_file("pkg/abi/reference.md", generate::reference(&shell.current_dir())?)?)
}

pub fn js(shell: &Shell) -> Result<()> {
    wasm(shell)?;
    generate::typescript(&shell.current_dir(), &shell.current_dir().join(GENERATED))?;
    tools::node_tool(shell, "typescript/bin/tsc").run()?;
    cmd!(shell, "node bindings/js/bundle.mjs").quiet().run()?;
    tools::node_tool(shell, "vite/bin/vite.js").args(["build", "web-demo"]).run()?;
    Ok(())
}

/// After the npm package.
pub fn arena(shell: &Shell) -> Result<()> {
    tools::node_tool(shell, "typescript/bin/tsc").args(["--project", "examples/arena"]).run()?;
    Ok(tools::node_tool(shell, "vite/bin/vite.js")
        .args(["build", "--config", "examples/arena/vite.config.js"])
        .run()?)
}

/// Returns wasm-bindgen's glue.
fn build_variant(shell: &Shell, cargo: &WasmCargo, variant: &Variant) -> Result<String> {
    let &Variant { name, profile, flags, is_slim, pass } = variant;
    // Each has a folder of its own, because a change of flags would rebuild everything in a shared one.
    let (root, folder) = (shell.current_dir(), tools::target_dir(shell).join(format!("wasm-{name}")));
    let build = cargo.command(shell)?.args(["build", "--locked", "--profile", profile, "-phitreg-js"]);
    let build = build.args((!is_slim).then_some("-phitreg-wasm")).args(["--target", WASM, "--target-dir"]);
    build.arg(&folder).env("RUSTFLAGS", flags).env_remove("CARGO_ENCODED_RUSTFLAGS").run()?;
    let built = folder.join(WASM).join(profile);
    // The passes and wasm-opt's options are in this program, and wasm-opt is an npm package.
    let recipe = [root.join("xtask/src/build.rs"), root.join("xtask/src/passes.rs"), root.join("package-lock.json")];
    let is_outdated = |output: &Path, module: &str| {
        recipe.iter().chain([&built.join(module)]).any(|input| tools::is_outdated(output, input))
    };
    let abi = root.join(format!("pkg/abi/hitreg.{name}.wasm"));
    if !is_slim && is_outdated(&abi, "hitreg_wasm.wasm") {
        optimise(shell, FOR_SPEED, &built.join("hitreg_wasm.wasm"), &abi)?;
    }
    let js = root.join(format!("pkg/js/hitreg.{name}.wasm"));
    if is_outdated(&js, "hitreg_js.wasm") {
        let mut bindgen = Bindgen::new();
        bindgen
            .input_path(built.join("hitreg_js.wasm"))
            .no_modules(true)?
            .typescript(false)
            .omit_default_module_path(true);
        bindgen.generate(&built)?;
        let bound = built.join("hitreg_js_bg.wasm");
        if let Some(pass) = pass {
            let mut module = walrus::Module::from_file(&bound)?;
            pass(&mut module);
            module.emit_wasm_file(&bound)?;
        }
        optimise(shell, if is_slim { FOR_SIZE } else { FOR_SPEED }, &bound, &js)?;
    }
    Ok(shell.read_file(built.join("hitreg_js.js"))?)
}

fn optimise(shell: &Shell, options: &[&str], from: &Path, to: &Path) -> Result<()> {
    shell.create_dir(to.parent().expect("the file is in pkg"))?;
    // Nothing is stored below 1,024, which is the far end of Rust's stack.
    let wasm_opt = tools::node_tool(shell, "binaryen/bin/wasm-opt").arg("--low-memory-unused").args(options);
    Ok(wasm_opt.args(["--strip-debug", "--strip-producers"]).arg(from).arg("-o").arg(to).run()?)
}

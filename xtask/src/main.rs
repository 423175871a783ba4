//! Builds, tests and runs hitreg. Each task installs what it needs, or names what it may not install.

mod build;
mod fuzz;
mod generate;
mod luau;
mod passes;
mod test;
mod tools;

use anyhow::{Context, Result, bail};
use std::path::Path;
use std::process::ExitCode;
use xshell::{Shell, cmd};

const USAGE: &str = "\
cargo xtask build [js]            build every package into pkg/, or only the npm package and the wasm
cargo xtask test                  run the linters and every test
cargo xtask demo [--level FILE]   play a short simulated match, in a .glb, .gltf or .obj level if one is given;
                                  in a terminal, then serve the debugger
cargo xtask arena [--bots N] [--seconds S] [--processes P]
                                  run the Colyseus arena with bots; with --seconds, end with a summary; see --help
cargo xtask luau --host bridge|translated [--interpret] SCRIPT [ARGUMENT]...
                                  run a Luau script, with require(\"@hitreg\"), Vector3 and CFrame at hand
cargo xtask fuzz [SECONDS [TARGET]...]
                                  run the adversary, and fuzz the parsers and the ABI, for ten minutes each
cargo xtask bench [--level FILE] [--model FILE]
                                  measure hitreg beside three-mesh-bvh and Rapier; a model is a skinned .glb
cargo xtask bench against FOLDER [--level FILE]
                                  measure hitTest, fire and a tick beside another checkout that has been built
cargo xtask bench arena [FOLDER]  find how many full rooms one process holds, over real sockets; and another checkout's
cargo xtask bench rooms [--level FILE]
                                  tick 500 rooms that share a level, without sockets
cargo xtask bench soak            play 24 simulated hours, and print the memory in use after each
cargo xtask bench luau [--place FILE] [--rig FILE]
                                  measure each Luau back end beside Node, in an .rbxl with an R15 .rbxm
cargo xtask bench wire            count the bytes and the confirmed hits of crowds
cargo xtask bench fairness [agreement|duels|habits|cheats|aimbots|sight|seen|honest]... [--plot FILE] [--scale N]
                                  measure fairness in the simulator; all the parts take about half an hour";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[String]) -> Result<()> {
    // Read at run time, since a checkout can be moved or copied with this program already built.
    let own_folder = std::env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
    let root = Path::new(&own_folder).parent().context("xtask is not in a workspace")?;
    let (here, shell) = (Shell::new()?, Shell::new()?);
    shell.change_dir(root);
    // Scripts run where the user is, so that a path on the command line means what they expect.
    let script = |path: &str, rest: &[String]| {
        build::js(&shell)?;
        if path.contains("arena") {
            build::arena(&shell)?;
        }
        let path = root.join(path);
        let node =
            cmd!(here, "node --expose-gc {path} {rest...}").env("HITREG_LUAU", luau::program(&shell, "hitreg-luau"));
        tools::interactively(node, &arguments[0])
    };
    match arguments.split_first().map(|(task, rest)| (task.as_str(), rest)) {
        Some(("build", [])) => build::js(&shell).and_then(|()| luau::packages(&shell)),
        Some(("build", [part])) if part == "js" => build::js(&shell),
        Some(("arena", rest)) => script("examples/arena/dist/launch.js", rest),
        Some(("bench", [part, rest @ ..])) if part == "against" => script("benches/against.mjs", rest),
        Some(("bench", [part, rest @ ..])) if part == "arena" => script("benches/arena/main.mjs", rest),
        Some(("bench", [part, rest @ ..])) if part == "rooms" => script("benches/rooms.mjs", rest),
        Some(("bench", [part])) if part == "soak" => script("benches/soak.mjs", &[]),
        Some(("luau", rest)) => luau::run(&shell, &here, rest),
        Some(("fuzz", rest)) => fuzz::run(&shell, rest),
        Some(("test", [])) => test::all(&shell),
        Some(("demo", rest)) => script("examples/demo/main.mjs", rest),
        Some(("bench", [part, rest @ ..])) if part == "wire" => script("benches/wire.mjs", rest),
        Some(("bench", [part, rest @ ..])) if part == "fairness" => script("benches/fairness/main.mjs", rest),
        Some(("bench", [part, rest @ ..])) if part == "luau" => {
            build::wasm(&shell)?;
            luau::packages(&shell)?;
            script("benches/luau/main.mjs", rest)
        }
        Some(("bench", rest)) => script("benches/main.mjs", rest),
        None | Some(("help" | "--help" | "-h", _)) => {
            println!("{USAGE}");
            Ok(())
        }
        Some(_) => bail!("`{}` is not a task. The tasks are:\n{USAGE}", arguments.join(" ")),
    }
}

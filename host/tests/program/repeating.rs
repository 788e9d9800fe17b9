//! The command that makes a maze again gives the same bytes when it is pasted.

use proptest::prelude::*;
use proptest::sample::select;

use crate::rules::seeded;
use crate::support::system::{name_of_bytes, native};
use crate::support::{Run, Sandbox, build};

const MASK_FILES: [&[u8]; 4] = [b"-m.txt", b"it's a $mask", b"caf\xE9\n.txt", b"=m"];

fn flags() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let one_of = |choices: &[&'static str]| {
        select(choices.to_vec()).prop_map(|flags| native(flags).split('|').map(Vec::from).collect::<Vec<_>>())
    };
    let mask_file = select(&MASK_FILES[..]).prop_map(|name| vec![[b"--mask=", name].concat()]);
    let masks = [
        "",
        "--mask=none",
        "--mask=text:-a'|--mask-at=2,1",
        "--mask=grid: #/##",
        "--mask-invert",
        "--mask-scale=auto",
    ];
    let groups = (
        one_of(&[
            "--algo=dfs|--plugins=-my plugins",
            "--algo=mine|--plugins=-my plugins",
            "--algo=-my plugins/mine.so",
            "--algo=listed",
            "--algo=growing-tree|--opt=mix=0.123456789",
            "--algo=prims|--opt=Weighted=yes|--timeout=0",
        ]),
        prop_oneof![mask_file, one_of(&masks)],
        one_of(&["", "--perfect=no", "--loops=1e-2", "--braid=.5|--loops=0"]),
        one_of(&["", "--entry=random|--exit=farthest", "--seed=a word"]),
    );
    groups.prop_map(|(algorithm, mask, loops, rest)| [algorithm, mask, loops, rest].concat())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_pasted_command_gives_the_same_bytes(flags in flags()) {
        let sandbox = Sandbox::new();
        for (plugin, file) in [("kruskal", "-my plugins/dfs.so"), ("bfs", "-my plugins/mine.so"), ("eller", "env/listed.so")] {
            std::fs::create_dir_all(sandbox.path(file).parent().unwrap()).unwrap();
            std::fs::copy(build::plugin(plugin), sandbox.path(file)).unwrap();
        }
        for name in MASK_FILES {
            std::fs::write(sandbox.path(name_of_bytes(name)), "##.\n.##\n").unwrap();
        }
        let flags = flags.iter().filter(|flag| !flag.is_empty()).map(|flag| name_of_bytes(flag));
        Run::of(sandbox.command("-o maze.html -o maze.json").args(flags).env("MAZEHOST_PLUGINS", "env")).exits(0);

        let data = crate::page::data_of(&sandbox.read("maze.html"));
        let command = data["algorithms"][0]["mazes"][0]["command"].as_str().unwrap();
        prop_assert_eq!(sandbox.shell(&format!("{command} --format json")).exits(0).stdout, sandbox.read("maze.json"));
    }
}

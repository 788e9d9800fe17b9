//! Output files appear whole or not at all.

use crate::support::system::name_of_bytes;
use crate::support::{Run, Sandbox, build};

#[test]
fn several_outputs_get_one_maze_and_their_folders() {
    let sandbox = Sandbox::new();
    let maze = sandbox.stdout("-o a/b/one.txt -o two.unknown -o -");
    assert_eq!([sandbox.read("a/b/one.txt"), sandbox.read("two.unknown")], [maze.clone(), maze]);
    sandbox.write("c.toml", "width = 3\nheight = 3\noutput = ['x', 'y']").stdout("c.toml");
    assert_eq!(sandbox.read("x"), sandbox.read("y"));
}

#[test]
fn the_config_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("config.txt", "WIDTH=3\nHEIGHT=3\n");
    std::fs::hard_link(sandbox.path("config.txt"), sandbox.path("link")).unwrap();
    for output in ["config.txt", "./config.txt", "link", "new/../config.txt"] {
        sandbox.run(&format!("config.txt -o {output}")).refuses("is the config");
    }
    assert_eq!(sandbox.read("config.txt"), "WIDTH=3\nHEIGHT=3\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix's file modes")]
fn a_symlink_is_written_through_and_the_mode_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("real/old.txt", "earlier");
    sandbox.shell("chmod 600 real/old.txt").exits(0);
    for name in ["old.txt", "dangling.txt"] {
        sandbox.shell(&format!("ln -s real/{name} {name}")).exits(0);
        assert_eq!(sandbox.stdout(&format!("-o {name} -o -")), sandbox.read(&format!("real/{name}")));
        assert!(sandbox.path(name).is_symlink());
    }
    sandbox.shell("ls -l real/old.txt").prints("-rw-------");
    sandbox.write("config.txt", "WIDTH=3\nHEIGHT=3\n");
    sandbox.shell("ln -s config.txt link; mazehost config.txt -o link").refuses("is the config");
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix's pipes and devices")]
fn pipes_and_devices_are_written_to_and_never_replaced() {
    let sandbox = Sandbox::new();
    let expected = sandbox.stdout("--seed 1");
    assert_eq!(
        sandbox.shell("mkfifo pipe; cat pipe & mazehost --seed 1 -o pipe; wait").exits(0).stdout,
        expected
    );
    sandbox.shell("test -p pipe").exits(0);
    sandbox.shell("echo first > log; mazehost --seed 1 -o /dev/stdout >> log").exits(0);
    assert_eq!(sandbox.read("log"), format!("first\n{expected}"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /dev/full")]
fn a_failed_write_leaves_every_earlier_file() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "earlier");
    sandbox.run("-o maze.txt -o /dev/full").refuses("No space left on device (os error 28); free some space");
    sandbox.run("-o maze.txt -o maze.txt/inside").refuses("cannot write maze.txt/inside");
    sandbox.run("-o maze.txt -o .").refuses("name a file");
    sandbox
        .shell("ulimit -f 1; mazehost --size 200x200 -o maze.txt")
        .refuses("cannot write maze.txt")
        .says("`ulimit -f 1`");
    assert_eq!((sandbox.read("maze.txt"), sandbox.list(".")), ("earlier".into(), vec!["maze.txt".into()]));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let run = Sandbox::new().shell("mazehost --size 1000x1000 | head -c 1").exits(0);
    assert_eq!((run.stdout.len(), run.stderr.as_str()), (1, ""));
}

#[test]
fn a_closed_pipe_ends_only_that_output() {
    let sandbox = Sandbox::new();
    let run =
        sandbox.shell("mazehost --size 1000x1000 --seed 1 -o k.txt -o - -o k.json | head -c 10").exits(0);
    assert!(run.stderr.ends_with("written to k.txt, k.json\n"), "{}", run.stderr);
    assert!(sandbox.read("k.txt") == sandbox.stdout("--size 1000x1000 --seed 1"));
    sandbox.shell("mazehost batch --count 3000 -o - -o all.jsonl | head -c 10").exits(0);
    assert_eq!(sandbox.read("all.jsonl").lines().count(), 3000);
    sandbox.shell("mazehost batch --count 100000000000 | head -c 10").exits(0);
}

#[test]
fn a_verdict_outlives_a_closed_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", "D57\nD57\n\n0,0\n0,1\n").write("bad.so", "");
    for (arguments, status) in [
        ("check bad.txt", 1),
        ("check bad.txt missing --json", 2),
        ("solve bad.txt --json", 1),
        ("plugin check bad.so", 1),
        ("compare --algos dfs,bad.so --count 1 -o sheet.png", 3),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Run::of(sandbox.command(arguments).stdout(writer)).exits(status);
    }
    assert!(sandbox.path("sheet.png").exists());
}

#[test]
fn outputs_that_are_one_file_are_refused_before_any_work() {
    let sandbox = Sandbox::new();
    let maze = sandbox.stdout("--seed 1");
    sandbox
        .write("m.txt", &maze)
        .write("07.txt", "WIDTH=9\nHEIGHT=9")
        .copy(build::plugin("faulty"), "bad.so");
    std::fs::hard_link(sandbox.path("m.txt"), sandbox.path("hard.txt")).unwrap();
    let before = sandbox.list(".");
    for (arguments, words) in [
        ("batch --count 9 --split train=.9,test=.1 -o {split}.jsonl -o test.jsonl", "two outputs"),
        ("batch --count 9 -o a.jsonl -o ./a.jsonl", "two outputs"),
        ("batch --count 9 -o {index}.jsonl -o 5.jsonl", "two outputs"),
        ("batch --count 9 -o {seed}.tmx -o {seed}.tileset.png", "two outputs"),
        ("batch --count 9 -o {index}/../a.txt", "two outputs"),
        ("batch 07.txt --count 20 -o {index}.txt", "is the config"),
        ("-o t.tmx -o ./t.tileset.png", "two outputs"),
        ("-o m.txt -o hard.txt", "two outputs"),
        ("-o a.txt -o out -o out/m.svg", "the folder of another"),
        ("-o out/m.svg -o ./out", "the folder of another"),
        (&format!("-o a.txt -o new/{}", "n".repeat(256)), "choose a shorter name"),
    ] {
        // The plugin would abort if it were ever asked for a maze.
        sandbox.run(&format!("{arguments} --algo bad.so --opt fault=abort")).refuses(words);
    }
    let redirected = || std::fs::File::options().read(true).append(true).open(sandbox.path("m.txt")).unwrap();
    Run::of(sandbox.command("-o - -o m.txt").stdout(redirected())).refuses("two outputs");
    let converted = sandbox.command("convert - -o m.txt").stdin(redirected()).output().unwrap();
    Run::from(converted).refuses("is the maze being converted");
    assert_eq!((sandbox.list("."), sandbox.read("m.txt")), (before, maze));
}

#[test]
#[cfg_attr(windows, ignore = "needs symlinks")]
fn so_are_those_that_a_symlink_makes_one() {
    let sandbox = Sandbox::new();
    sandbox.shell("ln -s a.txt link; ln -s . here").exits(0);
    for (arguments, words) in [
        ("batch --count 9 -o {index}.txt -o here/{index}.txt", "two outputs"),
        ("-o a.txt -o link", "two outputs"),
        ("-o out/m.svg -o here/out", "the folder of another"),
        ("-o a.txt -o /proc/none/m.txt", "cannot write /proc/none/m.txt"),
    ] {
        sandbox.run(arguments).refuses(words);
    }
    assert_eq!(sandbox.list("."), ["here", "link"]);
}

#[test]
fn two_spellings_are_refused_on_a_disk_that_takes_them_for_one() {
    for (arguments, [one, other], words) in [
        ("-o a.png -o A.PNG", ["a", "A"], "two outputs"),
        ("-o new/ä.txt -o NEW/Ä.txt", ["ä", "Ä"], "two outputs"),
        ("-o é.txt -o e\u{301}.txt", ["é", "e\u{301}"], "two outputs"),
        ("-o out -o OUT/m.svg", ["a", "A"], "the folder of another"),
        ("-o OUT/m.svg -o out", ["a", "A"], "the folder of another"),
        ("batch --count 9 --split a=.5,A=.5 -o {split}.jsonl", ["a", "A"], "two outputs"),
    ] {
        let are_one = Sandbox::new().write(one, "").path(other).exists();
        let sandbox = Sandbox::new();
        let run = sandbox.run(arguments);
        if are_one {
            run.refuses(words);
        } else {
            run.exits(0);
        }
        assert_eq!(sandbox.list(".").len(), if are_one { 0 } else { 2 }, "{arguments}");
    }
}

#[test]
fn the_longest_name_can_be_written_twice() {
    let sandbox = Sandbox::new();
    let name = "n".repeat(255);
    for seed in 1..=2 {
        assert_eq!(sandbox.stdout(&format!("--seed {seed} -o {name} -o -")), sandbox.read(&name));
    }
    assert_eq!(sandbox.list("."), [name]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /dev/full")]
fn a_failed_run_leaves_no_folder() {
    let sandbox = Sandbox::new();
    sandbox.run("-o new/deep/maze.txt -o /dev/full").refuses("No space left");
    assert_eq!(sandbox.list("."), [""; 0]);
}

#[test]
#[ignore = "needs root, to act as other users; run `make test-interop`"]
fn a_shared_file_keeps_its_group_and_a_sticky_folder_is_refused_whole() {
    let sandbox = Sandbox::new();
    let setup = "chmod 777 .; cp $(command -v mazehost) .; mkdir -m 1777 sticky; mkdir -m 755 shut
        for file in shared.txt sticky/theirs.txt; do echo earlier > $file; chown 7001:7000 $file; chmod 664 $file; done";
    sandbox.shell(setup).exits(0);
    let as_member = |outputs: &str| {
        sandbox.shell(&format!("setpriv --reuid 7002 --regid 7002 --groups 7000 ./mazehost {outputs}"))
    };
    as_member("-o shared.txt -o sticky/theirs.txt").refuses("in a sticky folder");
    as_member("-o shared.txt -o shut/new/maze.txt").refuses("check its permissions");
    assert_eq!(
        (sandbox.read("shared.txt"), sandbox.list("sticky")),
        ("earlier\n".into(), vec!["theirs.txt".into()])
    );
    as_member("-o shared.txt").exits(0);
    assert_eq!(sandbox.shell("stat -c '%g %a' shared.txt").stdout, "7000 664\n");
}

#[test]
fn an_extension_of_a_format_that_is_not_written_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("c.txt", "WIDTH=9\nHEIGHT=9\nFORMAT=ascii");
    for extension in "obj PLY dwg gltf 3mf scad tsx tscn ldtk docx xlsx jpg mp4 zip".split(' ') {
        let words = format!("doesn't write .{}", extension.to_lowercase());
        sandbox.run(&format!("-o m.{extension}")).refuses(&words);
        sandbox.run(&format!("c.txt -o m.{extension}")).refuses(&words);
        sandbox.run(&format!("batch --count 1 -o {{index}}.{extension}")).refuses(&words);
    }
    sandbox.run("--seed 1 --format hex -o m.obj").exits(0).says("m.obj is written as hex");
    assert_eq!(sandbox.read("m.obj"), sandbox.stdout("--seed 1"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Unix's names and pipes")]
fn files_are_fit_for_their_real_readers() {
    let sandbox = Sandbox::new();
    let run =
        sandbox.run("--seed 1 --format micromouse --solution").exits(0).says("mms would take for walls");
    assert_eq!(run.stdout, sandbox.stdout("--seed 1 --format micromouse"));

    sandbox.run("-o a:b.tmx").exits(0);
    assert!(sandbox.read("a:b.tmx").contains(r#"source="./a:b.tileset.png""#));
    for name in ["a\u{1}b.tmx", "a b.map"] {
        Run::of(sandbox.command("-o").arg(name)).refuses("can't refer to each other");
    }

    // A reader that streams a zip needs each size before its entry: bit 3 of the flags must be clear.
    sandbox.shell("mazehost batch --count 5 -o set.npz; mkfifo pipe.npz; cat pipe.npz > piped & mazehost batch --count 5 -o pipe.npz; wait").exits(0);
    for name in ["set.npz", "piped"] {
        let bytes = sandbox.bytes(name);
        let flags: Vec<_> =
            bytes.windows(8).filter(|head| head.starts_with(b"PK\x03\x04")).map(|head| head[6] & 8).collect();
        assert_eq!(flags, [0; 6]);
    }
}

#[test]
fn paths_need_not_be_utf8() {
    let sandbox = Sandbox::new();
    let config = &name_of_bytes(b"caf\xE9.cfg");
    let output = &name_of_bytes(b"caf\xE9.txt");
    std::fs::write(sandbox.path(config), "WIDTH=9\nHEIGHT=9").unwrap();
    let run = Run::of(sandbox.command("-o - -o").args([output, config])).exits(0);
    assert_eq!(std::fs::read_to_string(sandbox.path(output)).unwrap(), run.stdout);
}

#[test]
fn an_output_gets_the_format_that_was_meant_and_replaces_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write("c.txt", "WIDTH=9\nHEIGHT=9\nFORMAT=ascii").write("mine.so", "a plugin");
    sandbox.run("c.txt -o a.svg -o a.txt").exits(0);
    assert!(sandbox.read("a.svg").contains("<svg") && sandbox.read("a.txt").starts_with("+--"));
    sandbox.run("--format hex -o a.png").exits(0).says("a.png is written as hex");
    sandbox.run("-o a.tmx -o a.tileset.png").refuses("two outputs would be written to a.tileset.png");
    sandbox.run("-o mine.so").refuses("is a plugin");
    sandbox.run("compare -o -").refuses("name a file for the sheet");
}

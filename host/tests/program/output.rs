//! Output files appear whole or not at all.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

use crate::support::{Run, Sandbox};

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
    symlink("config.txt", sandbox.path("link")).unwrap();
    for output in ["config.txt", "./config.txt", "link", "new/../config.txt"] {
        sandbox.run(&format!("config.txt -o {output}")).refuses("is the config");
    }
    assert_eq!(sandbox.read("config.txt"), "WIDTH=3\nHEIGHT=3\n");
}

#[test]
fn a_symlink_is_written_through_and_the_mode_is_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("real/old.txt", "earlier");
    std::fs::set_permissions(sandbox.path("real/old.txt"), PermissionsExt::from_mode(0o600)).unwrap();
    for name in ["old.txt", "dangling.txt"] {
        symlink(format!("real/{name}"), sandbox.path(name)).unwrap();
        assert_eq!(sandbox.stdout(&format!("-o {name} -o -")), sandbox.read(&format!("real/{name}")));
        assert!(sandbox.path(name).is_symlink());
    }
    assert_eq!(sandbox.path("real/old.txt").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn pipes_and_devices_are_written_to_and_never_replaced() {
    let sandbox = Sandbox::new();
    let expected = sandbox.stdout("--seed 1");
    assert_eq!(
        sandbox.shell("mkfifo pipe; cat pipe & mazehost --seed 1 -o pipe; wait").exits(0).stdout,
        expected
    );
    assert!(sandbox.path("pipe").metadata().unwrap().file_type().is_fifo());
    sandbox.shell("echo first > log; mazehost --seed 1 -o /dev/stdout >> log").exits(0);
    assert_eq!(sandbox.read("log"), format!("first\n{expected}"));
}

#[test]
fn a_failed_write_leaves_every_earlier_file() {
    let sandbox = Sandbox::new();
    sandbox.write("maze.txt", "earlier");
    sandbox.run("-o maze.txt -o /dev/full").refuses("No space left on device (os error 28); free some space");
    sandbox.run("-o maze.txt -o maze.txt/inside").refuses("cannot write maze.txt/inside");
    sandbox.run("-o maze.txt -o .").refuses("name a file");
    sandbox
        .shell("trap '' XFSZ; ulimit -f 1; mazehost --size 200x200 -o maze.txt")
        .refuses("cannot write maze.txt");
    assert_eq!((sandbox.read("maze.txt"), sandbox.list(".")), ("earlier".into(), vec!["maze.txt".into()]));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let run = Sandbox::new().shell("mazehost --size 1000x1000 | head -c 1").exits(0);
    assert_eq!((run.stdout.len(), run.stderr.as_str()), (1, ""));
}

#[test]
fn paths_need_not_be_utf8() {
    let sandbox = Sandbox::new();
    let (config, output) = (OsStr::from_bytes(b"caf\xE9.cfg"), OsStr::from_bytes(b"caf\xE9.txt"));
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

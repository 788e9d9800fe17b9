//! Times how fast `contest` answers a mouse, against a bare echo over the same pipes.

use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::{Result, median};

/// With this flag, the benchmark's own program is the mouse.
pub const CHILD_FLAG: &str = "--mouse";
const COMMANDS: usize = 200_000;
const ROUNDS: usize = 7;
/// The mouse goes one cell north and comes back, and looks round on its way.
const CYCLE: [&str; 6] =
    ["wallLeft\n", "wallFront\n", "wallRight\n", "moveForward\n", "turnLeft\n", "turnLeft\n"];

/// Sends each command, and waits for its reply.
pub fn serve() -> Result<()> {
    let mut reply = String::new();
    for command in CYCLE.iter().cycle().take(COMMANDS) {
        io::stdout().write_all(command.as_bytes())?;
        reply.clear();
        if io::stdin().read_line(&mut reply)? == 0 {
            return Err("a command got no reply".into());
        }
    }
    Ok(())
}

fn echo(mouse: &Path) -> Result<()> {
    let mut child =
        Command::new(mouse).arg(CHILD_FLAG).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut replies, commands) = child.stdin.take().zip(child.stdout.take()).ok_or("it has no pipes")?;
    let mut commands = BufReader::new(commands);
    let mut line = Vec::new();
    while commands.read_until(b'\n', &mut line)? > 0 {
        replies.write_all(&line)?;
        line.clear();
    }
    child.wait()?;
    Ok(())
}

fn contest(mazehost: &Path, mouse: &Path, more: &[&str]) -> Result<()> {
    let mut command = Command::new(mazehost);
    command.args("contest --quiet --json --protocol mms --count 1 --seed 1 --timeout 0".split(' '));
    command.args(["--max-commands", &(COMMANDS + 1).to_string(), "--program", &format!("{{}} {CHILD_FLAG}")]);
    let printed = command.args(more).arg("--entrants").arg(mouse).output()?.stdout;
    if !String::from_utf8_lossy(&printed).contains(&format!("\"commands\":{COMMANDS},")) {
        return Err("the mouse did not get all of its replies".into());
    }
    Ok(())
}

pub fn report(mazehost: &Path) -> Result<()> {
    let mouse = std::env::current_exe()?;
    let page = mouse.with_file_name("mouse.html");
    let page = page.to_str().ok_or("the build folder's name is not UTF-8")?;
    let hosts: [(&str, &dyn Fn() -> Result<()>); 3] = [
        ("A bare echo", &|| echo(&mouse)),
        ("`contest`", &|| contest(mazehost, &mouse, &[])),
        ("`contest`, with a report", &|| contest(mazehost, &mouse, &["-o", page])),
    ];
    let mut samples = hosts.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for ((_, host), samples) in hosts.iter().zip(&mut samples) {
            let start = Instant::now();
            host()?;
            samples.push(COMMANDS as f64 / start.elapsed().as_secs_f64());
        }
    }
    let rates = samples.map(median);
    println!("\n| The mouse talks to | Commands a second | Against the echo |\n|---|--:|--:|");
    for ((name, _), rate) in hosts.iter().zip(rates) {
        println!("| {name} | {rate:.0} | {:.2} |", rate / rates[0]);
    }
    Ok(())
}

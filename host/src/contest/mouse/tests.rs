use mazehost_core::Maze;
use serde_json::{Value, json};

use super::*;

/// The west side is a straight of four cells, and the centre is entered from it.
const MAZE: &str = "\
+--+--+--+--+
|           |
+  +--+--+  +
|        |  |
+  +  +  +  +
|  |     |  |
+  +--+--+  +
|S |       E|
+--+--+--+--+
";

fn session() -> Session {
    Session::new(Simulator::new(&Maze::read(MAZE.as_bytes()).unwrap(), Some(1 << 20)), 1000)
}

/// The replies to `commands`. Both are parted by commas.
fn tell(session: &mut Session, commands: &str) -> String {
    let mut replies = Vec::new();
    assert!(
        session.hear(format!("{}\n", commands.replace(", ", "\n")).as_bytes(), &mut replies).is_continue()
    );
    String::from_utf8(replies).unwrap().trim_end().replace('\n', ", ")
}

#[track_caller]
fn assert_replies(commands: &str, replies: &str) {
    assert_eq!(tell(&mut session(), commands), replies);
}

fn verdict_of(commands: &str, ending: Ending) -> Verdict {
    let mut session = session();
    tell(&mut session, commands);
    session.verdict(&Conduct { ending, time: Duration::ZERO, stderr: String::new() }, None, None)
}

fn events_of(commands: &str) -> Value {
    let replay = verdict_of(commands, Ending::CutOff).replay.unwrap();
    serde_json::from_slice::<Value>(&replay).unwrap()["events"].take()
}

const TO_GOAL: &str = "moveForward 2, turnRight, moveForward";

#[test]
fn a_mouse_sees_as_far_as_it_asks() {
    assert_replies("mazeWidth, mazeHeight, wasReset", "4, 4, false");
    assert_replies("wallFront, wallRight, wallBack, wallLeft", "false, true, true, true");
    assert_replies("wallFront 6, wallFront 7, wallFront 0, wallFront x", "false, true, false, false");
    // From the middle of a cell, each diagonal ends at a post.
    assert_replies("moveForward 2, wallFrontRight, wallBackRight", "ack, true, true");
}

#[test]
fn a_diagonal_leads_from_edge_to_edge() {
    let to_edge = "moveForwardHalf 3";
    assert_replies(&format!("{to_edge}, wallFrontRight, wallFrontLeft, wallRight"), "ack, false, true, true");
    assert_replies(
        &format!(
            "{to_edge}, turnRight45, wallFront 2, moveForwardHalf, turnRight90, moveForwardHalf 2, getStat score"
        ),
        "ack, ack, true, ack, ack, ack, 5.25",
    );
}

#[test]
fn a_crash_goes_as_far_as_it_can_and_is_charged_in_full() {
    assert_replies(
        "moveForward 5, wallFront, getStat total-distance, turnRight, moveForward",
        "crash, true, 10, ack, ack",
    );
    assert_replies("moveForward 5, getStat total-effective-distance", "crash, 6");
    for stuck in ["turnLeft45, moveForward", "turnLeft, moveForward 3", "turnLeft, moveForwardHalf"] {
        assert_replies(&format!("{stuck}, getStat total-distance"), "ack, crash, 0");
    }
    assert_replies("moveForward 0, moveForward -1, moveForward two", "crash, crash, crash");
}

#[test]
fn the_score_is_the_best_run_and_a_tenth_of_the_total() {
    assert_replies("getStat score, getStat best-run-turns, getStat current-run-turns", "2000, -1, 0");
    let mut session = session();
    tell(&mut session, "moveForward, moveForward, turnRight, moveForward");
    assert_eq!(tell(&mut session, "getStat score, getStat best-run-distance"), "7.7, 6");
    tell(&mut session, "turnLeft, turnLeft, moveForward, turnLeft, moveForward 2, turnLeft, turnLeft");
    assert_eq!(tell(&mut session, "getStat score, getStat current-run-turns"), "8.7, 1");
    tell(&mut session, TO_GOAL);
    assert_eq!(tell(&mut session, "getStat score, getStat best-run-effective-distance"), "8.3, 5");
}

#[test]
fn a_reset_is_charged_to_the_next_run() {
    let reset = "moveForward, ackReset, getStat total-effective-distance";
    assert_replies(&format!("{reset}, {TO_GOAL}, getStat score"), "ack, ack, 2, ack, ack, ack, 23.3");
}

#[test]
fn passing_through_the_goal_finishes_nothing() {
    let mut maze = Maze::read(MAZE.as_bytes()).unwrap();
    maze.open_wall((2, 1), mazehost_core::Direction::East).unwrap();
    let mut session = Session::new(Simulator::new(&maze, None), 1000);
    assert_eq!(
        tell(&mut session, "moveForward 2, turnRight, moveForward 3, getStat score"),
        "ack, ack, ack, 2000"
    );
}

#[test]
fn large_figures_have_six_digits() {
    assert_replies("moveForwardHalf 200083, getStat total-effective-distance", "crash, 100043");
    assert_replies(
        "moveForward 1234567, getStat total-effective-distance, getStat total-distance",
        "crash, 1.23457e+06, -1",
    );
}

#[test]
fn a_line_that_is_no_command_gets_no_reply() {
    let lines =
        "hello, , turnLeft 1, getStat, getStat x, moveForward 1 2, MoveForward, setText 0, setColor 9 9 r";
    assert_replies(&format!("{lines}, {},   mazeWidth  \r", "x".repeat(100_000)), "4");
}

#[test]
fn a_command_may_come_in_pieces() {
    let mut session = session();
    let mut replies = Vec::new();
    for byte in b"wallFront 7\r\nmazeWidth" {
        assert!(session.hear(&[*byte], &mut replies).is_continue());
    }
    assert_eq!(replies, b"true\n");
}

#[test]
fn a_mouse_that_never_rests_gets_its_lowest_score() {
    let score_after = |more: &str| {
        let verdict = verdict_of(&format!("{TO_GOAL}{more}"), Ending::CutOff);
        assert_eq!((verdict.outcome, verdict.length), (Outcome::Solved, Some(3)));
        verdict.mouse.unwrap().score.to_string()
    };
    assert_eq!(score_after(&", turnLeft".repeat(100)), "6.6");
    assert_eq!(score_after(&format!(", turnLeft{}", ", wasReset".repeat(100))), "6.7");
}

#[test]
fn a_fault_says_what_the_mouse_may_be_waiting_for() {
    let fault = |commands| verdict_of(commands, Ending::TimedOut).fault.unwrap();
    assert!(fault("wallFront, moveforward").ends_with("its last line, `moveforward`, is no command"));
    assert!(fault("moveForward 9").ends_with("its last move hit a wall in cell 0,3"));
}

#[test]
fn a_replay_has_the_moves_and_only_the_marks_that_change() {
    let drawing = "clearAllText, setText 0 0 é and so on and on, setColor 1 1 G, setWall 1 0 w";
    let changes = "clearWall 0 0 e, clearAllColor, setColor 4 0 r, setColor 0 0 z";
    assert_eq!(
        events_of(&format!(
            "{drawing}, moveForward 2, {drawing}, turnRight, {changes}, moveForward 3, ackReset"
        )),
        json!([
            ["colour", 1, 1, "G"],
            ["text", 0, 0, "? and so o"],
            ["wall", 0, 0, "e", true],
            ["move", 1, 5, 2000.0],
            ["turn", 2, 2000.0],
            ["colour", 1, 1, null],
            ["wall", 0, 0, "e", false],
            ["move", 5, 5, 8.8],
            ["best"],
            ["crash"],
            ["reset"],
        ])
    );
    assert_eq!(events_of("mazeWidth"), json!([]));
}

#[test]
fn a_replay_stops_at_its_room() {
    let mut session = Session::new(Simulator::new(&Maze::read(MAZE.as_bytes()).unwrap(), Some(100)), 1000);
    tell(&mut session, &["turnLeft"; 500].join(", "));
    let replay = session.simulator.into_replay().unwrap();
    assert!(replay.len() < 200);
    assert_eq!(serde_json::from_slice::<Value>(&replay).unwrap()["isCutShort"], true);
}

//! Each spelling is tried with a right path and with wrong ones.

use crate::maze::{AnyMaze, Direction, Maze, Point};

/// An open field, in which the exit is two moves east and one south.
fn field() -> AnyMaze {
    Maze::from_tiles(12, 12, &[false; 144], (5, 4), (7, 5)).unwrap().into()
}

fn path(letters: &str) -> Vec<Direction> {
    letters.chars().map(|letter| super::words::direction_of_letter(letter).unwrap()).collect()
}

/// Each way to write the bare `moves`.
fn spellings(moves: &[Direction]) -> Vec<String> {
    let each = |names: [&str; 4]| moves.iter().map(|&way| names[way as usize].to_owned()).collect::<Vec<_>>();
    let words = each(["up", "right", "down", "left"]);
    let letters = each(["U", "R", "D", "L"]);
    let cells: Vec<Point> = field().entry().along(moves).collect();
    let pairs: Vec<_> = cells.iter().map(|cell| format!("({}, {})", cell.x, cell.y)).collect();
    let numbered = |items: &[String], form: &str, gap: &str| {
        let item = |(at, item): (usize, &String)| form.replace('#', &(at + 1).to_string()).replace('@', item);
        items.iter().enumerate().map(item).collect::<Vec<_>>().join(gap)
    };
    let counted = |form: &str, gap: &str| {
        let run = |run: &[Direction]| {
            let way = run[0] as usize;
            form.replace('#', &run.len().to_string())
                .replace('%', ["once", "twice", "three times"][run.len() - 1])
                .replace('@', ["up", "right", "down", "left"][way])
                .replace('&', ["U", "R", "D", "L"][way])
                .replace('~', ["↑", "→", "↓", "←"][way])
        };
        moves.chunk_by(PartialEq::eq).map(run).collect::<Vec<_>>().join(gap)
    };
    let arrivals: Vec<_> =
        words.iter().zip(&pairs[1..]).map(|(word, cell)| format!("{word} to {cell}")).collect();
    vec![
        words.join(" "),
        words.join(", ").to_uppercase(),
        words.join("\n"),
        words.join(" -> "),
        words.join(" → "),
        words.join(", then "),
        words.join(" and then "),
        format!("S -> {} -> E", words.join(" -> ")),
        format!("From S, go {} to reach E", words.join(", after that ")),
        format!("{words:?}"),
        format!("{} ({} moves)", words.join(" "), moves.len()),
        format!("\\text{{{}}}", words.join("} \\rightarrow \\text{")),
        letters.concat(),
        letters.join(",").to_lowercase(),
        each(["N", "E", "S", "W"]).concat(),
        each(["n", "e", "s", "w"]).join("\\"),
        each(["North", "East", "South", "West"]).join("; "),
        each(["<up>", "<right>", "<down>", "<left>"]).concat(),
        each(["↑", "→", "↓", "←"]).concat(),
        each(["⬆️", "➡️", "⬇️", "⬅️"]).join(" "),
        each(["^", ">", "v", "<"]).concat(),
        each(["\\uparrow", "\\rightarrow", "\\downarrow", "\\leftarrow"]).join("\\, "),
        each(["up (↑)", "right (→)", "down (↓)", "left (←)"]).join(" "),
        numbered(&words, "#. @", "\n"),
        numbered(&words, "#) @", " "),
        numbered(&words, "**Step #:** Move @.", "\n\n"),
        numbered(&words, "- @", "\r\n"),
        numbered(&words, "| # | @ |", "\n"),
        numbered(&pairs, "#. @", "\n"),
        numbered(&arrivals, "#. Move @", "\n"),
        numbered(&words, "#. @ (no wall)", "\n"),
        numbered(&words, "Step #: @ - now in row 2, column 3", "\n"),
        format!("{} ({})", letters.concat(), words.join(", ")),
        format!("S{} → E{}", pairs[..moves.len()].join(" → "), pairs[moves.len()]),
        words.join("\n↓\n"),
        words.join(" <--> "),
        numbered(&words, "#. @", "\\n"),
        format!("<{}>", words.join("\\")),
        format!("<{}>", words.join("|")),
        counted("@ for # steps", ", "),
        counted("&#", " "),
        counted("&#", ""),
        counted("#&", ""),
        counted("@ x#", ", "),
        counted("@ #", " "),
        counted("# @", " "),
        counted("~×#", " "),
        counted("@ (# steps)", ", "),
        counted("go # steps @", " and "),
        counted("move @ %", ", then "),
        pairs.join(" "),
        pairs[1..].join(" → "),
        format!("\\left[{}\\right]", pairs.join(" \\to ")),
        format!("{:?}", cells.iter().map(|cell| [cell.x, cell.y]).collect::<Vec<_>>()),
        cells.iter().map(Point::to_string).collect::<Vec<_>>().join("-"),
    ]
}

/// What a model writes round its path, which goes in place of the `@`.
const SETTINGS: &[&str] = &[
    "@",
    "@.",
    "**@**",
    "```text\n@\n```",
    "Answer: @",
    "**Answer**: @",
    "**Final answer:**\n\n@",
    "### Answer\n@",
    "The answer is @.",
    "The final answer is: $\\boxed{@}$. I hope it is correct.",
    "I could go down.\n\\[\n\\boxed{@}\n\\]",
    "left <answer>@</answer> up",
    "<solution>@</solution><|im_end|>",
    "{\"answer\": \"@\", \"length\": 3}",
    "<think>Answer: right right down\nNo, up.</think>\n@",
    "Is it right right down?</think>\n\n@",
    "<think>I'd say right right down <answer>@</answer>",
    "Answer: right right down\nWait, that may be wrong.\nAnswer: @",
    "The path is right right down. Actually, the path is: @",
    "Path: @",
    "Path: @\nMoves: @",
    "Answer: @\nPath: @",
    "path = @",
    "Going up first is a dead end.\n\nThere is no other way so the path is: @",
    "Up is blocked.\n\nFinal Answer - @",
    "Going up is a dead end.\n\nTherefore: @",
    "Answer: The shortest path from (5, 4) to (7, 5) is @.",
    "Answer: @\n\n+--+--+\n|S  E |\n+--+--+",
    "Answer: @\nI hope this clears things up!",
    "Answer: @\nFollowing these moves takes you from (5,4) to (7,5).",
    "Answer: @\nExplanation: going up looks tempting, but it's a dead end.",
    "Answer: @\nLet me double-check my answer: it avoids all walls.",
    "{\"answer\": \"@\", \"reasoning\": \"up is blocked\"}",
    "<think>hm\nAnswer: @",
    "<|channel|>analysis<|message|>right right down<|end|><|channel|>final<|message|>@",
    "Sure! Here's the shortest path from S to E:\n\n@\n\nLet me know if you need more.",
    "The shortest path from (5,4) to (7,5) is:\n@",
    "From S I can go left or right. The exit is (7,5).\n\n@",
    "@\nThis is the right path, and it ends up at the bottom right.",
    "@\n\nThis path goes right first. Then it goes down.",
    "@, which reaches the exit.",
    "@\nDone in 1 s",
    "Answer: @\nSure.\n3 moves",
    "Answer: @\n\nExplanation:\n1. From S only right is open.\n2. Then the corridor leads down.",
    "Answer: @\nI am sure that this answer is right.",
];

#[test]
fn every_spelling_is_read_as_it_is_meant_in_every_setting() {
    let maze = field();
    let mut misread = Vec::new();
    for letters in ["RRD", "DRR", "RRDD", "RD", "URRD", "RRRDL", "LLLU"] {
        let meant: Vec<_> = maze.entry().along(&path(letters)).collect();
        for spelling in spellings(&path(letters)) {
            for answer in SETTINGS.iter().map(|setting| setting.replace('@', &spelling)) {
                let walk = maze.follow(&answer);
                let is_right = meant.last() == Some(&maze.exit());
                if walk.cells != meant || !walk.score.found || walk.score.solved != is_right {
                    misread.push(format!("{letters}: {answer:?}: {:?}", walk.score.fault));
                }
            }
        }
    }
    assert!(misread.is_empty(), "{} are misread:\n{}", misread.len(), misread.join("\n"));
}

#[test]
fn bare_numbers_and_tokens_are_cells() {
    for answer in [
        "5 4 6 4 7 4 7 5",
        "6, 4, 7, 4, 7, 5",
        "6\n4\n7\n4\n7\n5",
        "6 4 | 7 4 | 7 5",
        "6:4 > 7:4 > 7:5",
        "[\n6,\n4\n] → [\n7,\n4\n] → [\n7,\n5\n]",
        "6 4 → 7 4 → 7 5",
        "(6,4) (7,4) (7,5) (3 moves)",
        "<ORIGIN_START> (0,0) <PATH_START> (4,5) (4,6) (4,7) (5,7) <PATH_END> (5,5)",
        "<PATH_START> ( 4 , 6 ) 4 7 5 7",
    ] {
        assert!(field().score(answer).shortest, "{answer}");
    }
}

#[test]
fn what_leads_up_to_a_path_is_no_move() {
    for answer in [
        "Answer: 3 moves: right right down",
        "> → → ↓",
        "Sure, RRD",
        "Go right right down to get to the exit.",
    ] {
        assert!(field().score(answer).shortest, "{answer}");
    }
}

#[test]
fn a_right_path_that_is_not_the_whole_answer_earns_nothing() {
    for answer in [
        "<think>right right down</think>",
        "<think>The path is right right down",
        "[THINK]right right down[/THINK] I give up.",
        "Answer: right right down\n\nLet me verify.\nStep 3 meets a wall.\n\nFinal path: right right",
        "\\boxed{RRD}\n\nLet me verify this.\n\nThe final answer is as follows:\nDDR",
        "Answer: right right down\n\nThat path is blocked; the real one is down down right.",
        "Answer: RRD\n\nOops, I meant: rrddl",
        "Answer: right right down\n\nWait, that hits a wall.",
        "Answer: right right down\n\nSo the maze has no solution.",
        "Answer: right right down. Keep going for three more cells.",
        "The path is right right down.\n\nThe answer is: impossible",
        "Let me try: right right down.\n\nHmm, let me read it",
        "Option 1:\nup up\n\nOption 2:\nright right down\n\nI choose option 1.",
        "My path: up up\n\nFor comparison, I rejected this one:\n\nright right down",
        "The first moves are up, up. The next moves are right right down.",
        "Part 1: up, up\n\nPart 2:\nright right down",
        "1. right\n2. right\n3. down (or rather 3 times)",
        "<think>right right down</think> I give up.",
        "right right down, then maybe up",
        "right right down rihgt",
        "right right down or right down down",
        "right down down or right right down",
        "upp right right down",
        "Don't go right right down.",
        "The answer is not right right down.",
        "This path is wrong: right right down",
        "right right down is blocked",
        "Answer: right right down. Then take one more step up.",
        "Answer: right right down\nThen one more.",
        "Answer: right right down\nFrom there the corridor leads up.",
        "Answer: right right down. This is good. Then carefully go up.",
        "Answer: right right down. Wait, that goes through a wall, it should be down down.",
        "Answer: right right down\nNo, it goes up.",
        "Answer: right right down\nFinal answer: there is none",
        "Answer: right right down and back",
        "Answer: right right down. Repeat.",
        "Answer: right right down. Then turn around and take one step.",
        "Answer: right right down, in reverse order",
        "Answer: right right down\n\nThis is flawed, so use down down right.",
        "Path A: up up\nPath B: right right down\nI pick the former.",
        "Answer: carefully go up.\nright right down",
        "$\\boxed{up}$ or $\\boxed{right right down}$",
        "\\boxed{up} \\boxed{right right down}",
        "One path is right right down. Another path is up up.",
        "1. Carefully go up\n2. right\n3. right\n4. down",
        "- Carefully go up\n- right, right, down",
        "1. right\n2. right\n3. down\n4. Carefully go up",
        "1. right\n2. right\n3. down\n4. This one goes up",
        "Carefully go up. Then right right down.",
        "Carefully go up. The remaining moves are: right right down",
        "First leg: up up\nSecond leg: right right down",
        "turn right, turn right, turn down",
        "right until the wall, down",
        "(right, right) x2, down",
        "right, right, down (2 steps)",
        "right, right, down, and again",
        "right ↑ right down",
        "right, right, down to (7,5), (7,6)",
    ] {
        let score = field().score(answer);
        assert!(!score.solved && score.reward == 0.0, "{answer}");
    }
}

#[test]
fn it_tells_no_answer_from_a_wrong_one() {
    for answer in ["", " \n", "I don't know.", "There is no path.", "Answer:", "42", "<think>up</think>"] {
        assert!(!field().score(answer).found, "{answer}");
    }
    for answer in ["up", "The answer is right.", "(0,0)", "\\boxed{L99}"] {
        let score = field().score(answer);
        assert!(score.found && !score.solved, "{answer}");
    }
}

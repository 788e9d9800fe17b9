// The report of a contest, between small solvers and mice that are written here.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  PHONE, addressOf, assertInSight, assertWalls, coloursIn, folder, follow, pixels, settled, shell, visit,
} from "./support.js";

/** Of the classic theme. */
const COLOURS = { wall: "#24304a", faintWall: "#bbbcbf", path: "#f08a24", shortest: "#14a05a", mistake: "#e01030", mouse: "#a626d3" };
const MARKUP = "</script><img src=x onerror=alert(1)>";

/** A corridor that runs east, turns south, and comes back. */
const HAIRPIN = "D53\nD56\n\n0,0\n";
const FILES = {
  "near.hex": `${HAIRPIN}2,1\n`,
  "far.hex": `${HAIRPIN}0,1\n`,
  "solvers/right.sh": "if grep -q 2,1; then echo EES; else echo EESWW; fi",
  "solvers/near.sh": "echo EWEES",
  "solvers/wall.sh": "echo ES",
  "solvers/out.sh": "echo EN",
  "solvers/<i>.sh": `echo '${MARKUP}' >&2; exit 3`,
  "room.hex": "913\n802\nEC6\n\n0,2\n1,1\n",
  // These mice know their way, and so read no reply.
  "mice/painter.sh": `printf '%s\\n' 'setWall 0 0 e' 'setWall 2 2 s' turnLeft moveForward turnRight moveForward \\
    'setColor 2 0 G' 'setText 2 0 42' turnRight moveForward`,
  "mice/slanter.sh": "printf '%s\\n' moveForwardHalf turnRight45 moveForwardHalf ackReset",
  "jumper.sh": "echo 99,99",
};

for (const name of ["solvers", "mice"]) mkdirSync(join(folder, name));
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);

/** The status is 1 if any run is not solved. */
function contest(words) {
  shell(`mazehost contest ${words} || [ $? = 1 ]`);
}

contest("--program 'sh {}' --entrants solvers/*.sh --mazes near.hex far.hex -o solvers.html");
contest("--protocol mms --program 'sh {}' --entrants mice/*.sh --mazes room.hex -o mice.html");

async function shows(page, colour, place, within) {
  return (await coloursIn(page, place, within)).includes(colour);
}

async function press(page, key) {
  await page.keyboard.press(key);
  await settled(page);
}

async function figuresOf(page) {
  const rows = await page.locator("#figures div").evaluateAll((all) => all.map((row) => [...row.children].map((part) => part.textContent)));
  return Object.fromEntries(rows);
}

test("the table ranks the programs, and a badge, a key or a list chooses a run", async () => {
  await visit("solvers.html", {}, async (page) => {
    const names = await page.locator("#table tbody th").allTextContents();
    assert.deepEqual(names.slice(0, 2), ["right.sh", "near.sh"]);
    assert.deepEqual((await page.locator(".strip").allTextContents()).slice(0, 2), ["✓✓", "≈✕"]);
    assert.equal(await page.textContent("#caption"), "The path reaches the exit in 3 moves");
    await assertWalls(page, FILES["near.hex"]);

    await page.getByTitle("solvers/near.sh, near.hex: Solved the long way").click();
    await settled(page);
    const { Length, Shortest } = await figuresOf(page);
    assert.deepEqual([Length, Shortest], ["5", "3"]);

    await press(page, "ArrowRight");
    assert.deepEqual(await addressOf(page), { program: "solvers/near.sh", maze: "2" });
    assert.equal(await page.textContent("#caption"), "The path ends at 2,1, which is no exit");
    await press(page, "ArrowUp");
    assert.equal(await page.textContent("#description"), "solvers/right.sh on far.hex");

    await page.selectOption("#program", { label: "wall.sh ✕" });
    await settled(page);
    assert.equal(await page.textContent("#description"), "solvers/wall.sh on far.hex");
    await page.goBack();
    await page.getByText("The path reaches the exit in 5 moves").waitFor();
  });
});

test("a wrong path is marked at the move that failed, and a shortest path shows on request", async () => {
  await visit("solvers.html#program=solvers/wall.sh&maze=2&step=0", {}, async (page) => {
    assert(!await shows(page, COLOURS.path, [1, 0.5], 0.05));
    await page.getByRole("button", { name: "Go to the mistake" }).click();
    await settled(page);
    assert.equal(await page.textContent("#caption"), "Move 2, from 1,0 to 1,1, goes through a wall");
    assert.match(await page.textContent("#fault"), /move 2/);
    assert(await shows(page, COLOURS.path, [1, 0.5], 0.05));
    assert(await shows(page, COLOURS.mistake, [1.5, 1], 0.05));

    assert(!await shows(page, COLOURS.shortest, [1, 1.5]));
    await page.getByLabel("Show a shortest path").check();
    await settled(page);
    assert(await shows(page, COLOURS.shortest, [1, 1.5]));

    await follow(page, "program=solvers/out.sh");
    assert.equal(await page.textContent("#caption"), "Move 2, from 1,0 to 1,-1, leaves the maze");
    assert(await shows(page, COLOURS.mistake, [1.5, 0], 0.05));
  });
});

test("a program's name and its stderr stay text, and so does a link to a run that is not there", async () => {
  await visit("solvers.html#program=solvers/<i>.sh", {}, async (page) => {
    assert.equal(await page.textContent("#name"), "!Crashed");
    assert.equal(await page.textContent("#description"), "solvers/<i>.sh on near.hex");
    assert.equal((await page.textContent("#stderr")).trim(), MARKUP);
    await follow(page, "program=<i>&maze=3");
    assert.match(await page.textContent("#warning"), /asks for program <i> and maze 3, which this report doesn't have/);
    assert.equal(await page.locator("i, img").count(), 0);
  });
});

test("a mouse has its walls, colours, texts, crashes and score at each step, however that is reached", async () => {
  await visit("mice.html#program=mice/painter.sh&step=0", {}, async (page) => {
    const atStart = await pixels(page);
    assert(await shows(page, COLOURS.mouse, [0.5, 2.5]));
    assert(await shows(page, COLOURS.wall, [1, 2.5], 0.05), "a wall that it has declared");
    assert(await shows(page, COLOURS.faintWall, [1.5, 0], 0.05), "one that it hasn't");
    assert(await shows(page, COLOURS.mistake, [2.5, 1]), "one that is not there");

    await page.getByRole("button", { name: "Go to the next crash" }).click();
    await settled(page);
    assert.equal(await page.textContent("#caption"), "Crash 1: it hits the wall west of 0,0");
    assert(await shows(page, COLOURS.mistake, [0, 2.5], 0.05));

    await press(page, ".");
    assert.equal((await coloursIn(page, [2.5, 2.5])).length, 1);
    await press(page, ".");
    const colours = await coloursIn(page, [2.5, 2.5]);
    assert.equal(colours[0], "#1d7035");
    assert(colours.includes("#ffffff"), "its text");
    assert.equal(await page.textContent("#phase"), "Score 2,000.00");

    await page.focus("#timeline");
    await press(page, "End");
    assert.equal(await page.textContent("#caption"), "It moves east to 1,1, which ends its best run so far");
    assert.equal(await page.textContent("#phase"), `Score ${(await figuresOf(page)).Score}`);
    assert(await shows(page, COLOURS.path, [0.5, 2], 0.05));
    await press(page, "Home");
    assert.equal(await pixels(page), atStart);
  });
});

test("a mouse plays by itself, slants, and has every wall in full if it declares none", async () => {
  await visit("mice.html#program=mice/slanter.sh", { reducedMotion: "no-preference" }, async (page) => {
    await page.getByText("It is put back at the start").waitFor();
    await assertWalls(page, FILES["room.hex"]);
    await press(page, ",");
    assert.match(await page.textContent("#caption"), /^It moves north-east to the edge between 0,1 and 1,1/);
    assert(await shows(page, COLOURS.mouse, [1, 1.5], 0.05));
    assert.equal((await addressOf(page)).step, "3");
  });
});

test("any kind of maze has its shortest path, and the mark of a wrong one", async () => {
  const kinds = ["--grid hexagon --size 5x4", "--grid circle --rings 3", "--algo cave", "--size 8x8 --add keys"];
  kinds.forEach((kind, at) => shell(`mazehost ${kind} --mask none --seed 1 -o kind${at}.json`));
  contest("--program 'sh jumper.sh' --format json --mazes kind?.json -o kinds.html");
  await visit("kinds.html", {}, async (page) => {
    for (const at of kinds.keys()) {
      await follow(page, `maze=${at + 1}`);
      assert.match(await page.textContent("#caption"), /^Move 1, from \d+,\d+ to 99,99, leaves the maze$/);
      const bare = await pixels(page);
      await page.getByLabel("Show a shortest path").check();
      assert.notEqual(await pixels(page), bare, kinds[at]);
    }
    assert.match(await page.textContent("#legend"), /Key.*Lock|Lock.*Key/);
  });
});

test("on a phone a tap on a badge brings its replay into sight", async () => {
  await visit("solvers.html", { ...PHONE, colorScheme: "dark" }, async (page) => {
    await page.getByTitle("solvers/near.sh, far.hex: Wrong").tap();
    await settled(page);
    await assertInSight(page, "#theatre");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    assert.equal(await page.inputValue("#theme :checked"), "virus");
  });
});

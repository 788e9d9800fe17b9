// Keys, locks and other items, in mazes that are written out here.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, assertInSight, choose, coloursIn, downloaded, folder, settled, shell, visit } from "./support.js";

/** Of the classic theme. */
const [GROUND, PATH, INK] = ["#fbf8f1", "#f08a24", "#24304a"];
const ODD_TEXT = "</script><b>é";

/** A corridor along the top, with the exit at its end, and a side passage that runs back below it from 1,0 to 0,2. */
const HOOK = { width: 6, height: 3, entry: [0, 0], exit: [5, 0], walls: ["D15557", "FAFFFF", "D6FFFF"] };
const key = (at, text = "A") => ({ kind: "key", at, text });
const lock = (at, text = "A") => ({ kind: "lock", at, text });

function writePage(name, maze, items) {
  writeFileSync(join(folder, `${name}.json`), JSON.stringify({ format: "mazehost", version: 1, ...maze, items }));
  shell(`mazehost convert ${name}.json -o ${name}.html`);
}

const middleOf = ([x, y]) => [x + 0.5, y + 0.5];

/** The colour that most of the middle of a cell has, apart from those of the ground and the path. */
async function colourAt(page, place) {
  return (await coloursIn(page, place)).find((colour) => colour !== GROUND && colour !== PATH);
}

async function press(page, keys) {
  for (const name of keys) await page.keyboard.press(name);
  await settled(page);
  return Number(await page.textContent("#moves"));
}

test("on each grid a key has the colour of its lock, and of no other", async () => {
  for (const grid of ["hexagon", "triangle", "octagon", "circle", "weave", "floors"]) {
    const maze = JSON.parse(shell(`mazehost --grid ${grid} ${grid === "circle" ? "--rings 4" : "--size 6x5"} --mask none --seed 2`));
    const cells = [3, 9, 14, 20];
    const [a, b, c, d] = cells.map((cell) => maze.cells[cell]);
    writePage("pairs", maze, [key(a), key(b, "B"), lock(c, "B"), lock(d), { kind: "room", at: [0, 0], size: [2, 2] }]);
    await visit("pairs.html", { deviceScaleFactor: 2 }, async (page) => {
      const [keyA, keyB, lockB, lockA] = await Promise.all(cells.map((cell) => colourAt(page, maze.centres[cell])));
      assert.deepEqual([lockA, lockB], [keyA, keyB], grid);
      assert.notEqual(keyA, keyB, grid);
      assert.deepEqual((await page.locator("#legend li").allTextContents()).slice(-3), ["Key", "Lock", "Floor of a room"]);
    });
  }
});

test("a walk that fetches a key is drawn whole, a label lies over it, and a room is tinted", async () => {
  const others = [{ kind: "label", at: [2, 0], text: "W" }, { kind: "room", at: [1, 1], size: [1, 2] }, { kind: ODD_TEXT, at: [4, 0], text: ODD_TEXT }];
  writePage("hook", HOOK, [key([0, 2]), lock([3, 0]), ...others]);
  await visit("hook.html", {}, async (page) => {
    assert.match(await page.textContent("#caption"), /a path of 11 moves, which passes no lock before it has the key/);
    for (const cell of [[1, 1], [1, 2]]) {
      const colours = await coloursIn(page, middleOf(cell));
      assert(colours.includes(PATH) && !colours.includes(GROUND), String(cell));
    }
    assert.equal(await colourAt(page, middleOf([2, 0])), INK);
    assert.equal(await page.locator("#legend li", { hasText: ODD_TEXT }).count(), 1);
    await choose(page, "theme", "Virus");
    assert(!(await coloursIn(page, middleOf([2, 0]))).includes(INK));

    await downloaded(page, "Save hex");
    assert.match(await page.textContent("#saving .complaint p"), /no place for items/);
    assert.equal(JSON.parse(await downloaded(page, "Take JSON instead")).items.at(-1).text, ODD_TEXT);
  });
});

test("a lock lets the player in only with its key, and the hint and the score know that", async () => {
  writePage("game", HOOK, [key([0, 2], ODD_TEXT), lock([3, 0], ODD_TEXT), key([2, 0], "B")]);
  await visit("game.html#mode=play", {}, async (page) => {
    const keyColour = await colourAt(page, middleOf([0, 2]));
    assert.equal(await press(page, "dddd"), 2);
    assert.equal(await page.textContent("#notice"), `Locked! Find key ${ODD_TEXT} first`);
    assert.match(await page.textContent("#pocket"), /no key yet/);

    await page.click("#hint");
    await settled(page);
    const isHinted = async (cell) => (await coloursIn(page, middleOf(cell))).includes(PATH);
    assert.deepEqual([await isHinted([1, 2]), await isHinted([4, 0])], [true, false]);

    assert.equal(await press(page, "assad"), 7);
    assert.deepEqual(await page.locator("#pocket b").allTextContents(), [ODD_TEXT]);
    assert(!(await coloursIn(page, middleOf([0, 2]))).includes(keyColour));
    await press(page, "wwdddd");
    assert.match(await page.textContent("#score"), /^13 moves .* The shortest way takes 11\.$/);
    await page.click("#again");
    await settled(page);
    assert.equal(await press(page, "dddd"), 2);
  });
});

test("a run stops before a lock and at a new key", async () => {
  writePage("run", HOOK, [key([1, 2]), lock([4, 0])]);
  await visit("run.html", PHONE, async (page) => {
    await choose(page, "mode", "Play");
    const moves = [];
    for (const name of ["Right", "Right", "Right", "Left", "Down", "Up", "Right"]) {
      await assertInSight(page, ":is(#pocket, #pad)");
      await page.getByRole("button", { name, exact: true }).tap();
      await settled(page);
      moves.push(Number(await page.textContent("#moves")));
    }
    assert.deepEqual(moves, [1, 3, 3, 5, 7, 9, 13]);
    await page.getByText("You made it").waitFor();
  });
});

test("a key behind its own lock leaves no way out", async () => {
  writePage("shut", HOOK, [lock([3, 0]), key([4, 0])]);
  await visit("shut.html", {}, async (page) => {
    assert.match(await page.textContent("#caption"), /^No way leads/);
    await choose(page, "mode", "Play");
    await page.click("#hint");
    assert.equal(await page.textContent("#notice"), "There is no way out from here");
  });
});

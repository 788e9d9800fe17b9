// The page on every grid but the square one. What it should show is worked out from the program's JSON.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, choose, downloaded, pixels, settled, shell, visit } from "./support.js";

/** Each grid's size, and a distance between centres within which a wall or a passage must lie. */
const GRIDS = {
  hexagon: ["--size 7x6", 1.3],
  triangle: ["--size 11x5", 1],
  octagon: ["--size 7x5", 1.9],
  circle: ["--rings 4", 1.2],
  weave: ["--size 8x7 --crossings 0.3", 1.1],
  floors: ["--size 4x4", 1.1],
};
/** Clockwise from the east. */
const KEYS = ["ArrowRight", "c", "ArrowDown", "z", "ArrowLeft", "q", "ArrowUp", "e"];
const BUTTONS = ["Right", "Down and right", "Down", "Down and left", "Left", "Up and left", "Up", "Up and right"];

const distance = ([x, y], [farX, farY]) => Math.hypot(farX - x, farY - y);
const indexOf = (maze, address) => maze.cells.findIndex((cell) => String(cell) === String(address));
const pathOf = (maze) => maze.path.map((address) => indexOf(maze, address));
const waysFrom = (maze, cell) => maze.passages.filter((pair) => pair.includes(cell)).map(([a, b]) => a + b - cell);
const areStairs = (maze, from, to) => maze.grid === "floors" && distance(maze.centres[from], maze.centres[to]) > 1;

/** The angle from the centre of one cell to the opening into the next. */
function heading(maze, from, to) {
  let place = maze.centres[to];
  if (maze.grid === "circle") {
    const [middle, rings] = [maze.extent[0] / 2, [from, to].map((cell) => maze.cells[cell][1])];
    const [one, other] = [from, to].map((cell) => maze.centres[cell].map((length) => length - middle));
    const way = rings[0] === rings[1] ? [one[0] + other[0], one[1] + other[1]] : rings[0] > rings[1] ? one : other;
    place = way.map((length) => middle + length / Math.hypot(...way) * (rings[0] + rings[1] + 1) / 2);
  }
  return Math.atan2(place[1] - maze.centres[from][1], place[0] - maze.centres[from][0]);
}

const octant = (maze, from, to) => Math.round(heading(maze, from, to) / Math.PI * 4) & 7;

/** A walk from the entry along every passage that doesn't lie behind the exit, and then to the exit. */
function tour(maze) {
  const path = pathOf(maze);
  const explore = (cell, before) => [
    cell,
    ...waysFrom(maze, cell).filter((next) => next !== before && next !== path.at(-1)).flatMap((next) => [...explore(next, cell), cell]),
  ];
  return [...explore(path[0]), ...path.slice(1)];
}

/** Whether the classic theme's wall shows on each of `lines`, which are in corridors. */
function wallsOn(page, lines, lane) {
  return page.locator("canvas").nth(lane).evaluate((canvas, all) => {
    const [left, top, cell] = canvas.dataset.grid.split(",").map(Number);
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return all.map((places) => places.some(([x, y]) => {
      const at = 4 * (Math.floor(top + y * cell) * canvas.width + Math.floor(left + x * cell));
      return distanceFromWall(data.slice(at, at + 3)) < 40;
    }));
    function distanceFromWall([red, green, blue]) {
      return Math.hypot(red - 36, green - 48, blue - 74);
    }
  }, lines);
}

async function assertMaze(page, maze, reach, lane = 0) {
  const { centres } = maze;
  const isSmall = (cell) => maze.grid === "octagon" && (maze.cells[cell][0] + maze.cells[cell][1]) % 2 === 1;
  const touch = (one, other) => distance(centres[one], centres[other]) < reach && !(isSmall(one) && isSmall(other));
  const cells = [...centres.keys()];
  const pairs = cells.flatMap((one) => cells.filter((other) => other > one && touch(one, other)).map((other) => [one, other]));
  assert(pairs.length >= centres.length);
  // The marks of stairs have the colour of walls, so only the middle of a line is looked at there.
  const span = maze.grid === "floors" ? 0.2 : 0.6;
  const lines = pairs.map(([one, other]) => Array.from({ length: 41 }, (_, at) =>
    centres[one].map((start, axis) => start + (centres[other][axis] - start) * (0.5 + span * (at / 40 - 0.5)))));
  const walls = await wallsOn(page, [...lines, ...centres.map((centre) => [centre])], lane);
  assert.deepEqual(pairs.filter((_, at) => !walls[at]), pairs.filter(([one, other]) => waysFrom(maze, one).includes(other)));
  const hasStairs = centres.map((_, cell) => waysFrom(maze, cell).some((next) => areStairs(maze, cell, next)));
  assert.deepEqual(walls.slice(pairs.length), hasStairs);
}

/** Wins by touch, where `go` starts a run from one cell to the next. */
async function runToExit(page, maze, go) {
  const path = pathOf(maze);
  for (let moves = 0; moves < path.length - 1;) {
    await go(path[moves], path[moves + 1]);
    await settled(page);
    const now = Number(await page.textContent("#moves"));
    assert(now > moves);
    moves = now;
  }
  await page.getByText("That is the shortest way").waitFor();
}

for (const [grid, [size, reach]] of Object.entries(GRIDS)) {
  const settings = `--grid ${grid} ${size} --mask none --seed 5`;
  const made = (more) => JSON.parse(shell(`mazehost ${settings} ${more}`));

  test(`${grid}: each replay and each racer ends at the program's maze, which is also what is saved`, async () => {
    const names = ["dfs", "prim", "kruskal", "wilson"];
    shell(`mazehost web ${settings} --loops 0.1 --algos ${names} --count 1 -o loops.html`);
    const mazes = names.map((name) => made(`--loops 0.1 --algo ${name}`));
    await visit("loops.html", { deviceScaleFactor: 2 }, async (page) => {
      for (const [at, name] of names.entries()) {
        await choose(page, "algo", name);
        await assertMaze(page, mazes[at], reach);
      }
      assert.equal(String(await downloaded(page, "Save JSON")), shell(await page.textContent("#command")));
      const png = await downloaded(page, "Save PNG");
      assert(mazes[0].extent.every((length, axis) => png.readUInt32BE(16 + 4 * axis) > 35 * length));

      const end = await pixels(page);
      await page.getByLabel("Timeline").fill("300");
      assert.notEqual(await pixels(page), end);
      await page.getByLabel("Timeline").fill("1000");
      assert.equal(await pixels(page), end);
      await page.getByLabel("Shade by distance").check();
      assert.notEqual(await pixels(page), end);
      await page.getByLabel("Shade by distance").uncheck();

      await choose(page, "mode", "Race");
      for (const [lane, maze] of mazes.entries()) await assertMaze(page, maze, reach, lane);
    });
  });

  test(`${grid}: a converted maze is shown, and keys take its passages both ways`, async () => {
    const maze = made("--algo kruskal | tee maze.json; mazehost convert maze.json -o one.html");
    const walk = tour(maze);
    await visit("one.html", {}, (page) => assertMaze(page, maze, reach));
    await visit("one.html#mode=play", {}, async (page) => {
      for (const [at, to] of walk.slice(1).entries()) {
        const stairs = to > walk[at] ? "PageUp" : "PageDown";
        await page.keyboard.press(areStairs(maze, walk[at], to) ? stairs : KEYS[octant(maze, walk[at], to)]);
      }
      await page.getByText(new RegExp(`^${walk.length - 1} moves in .* takes ${maze.length}`)).waitFor();
    });
  });

  test(`${grid}: on a phone it fits, and is won by the pad and by taps`, async () => {
    const maze = made("--algo kruskal -o phone.html -o maze.json; cat maze.json");
    await visit("phone.html#mode=play", PHONE, async (page) => {
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      await runToExit(page, maze, (from, to) => {
        const name = areStairs(maze, from, to) ? (to > from ? "Upstairs" : "Downstairs") : BUTTONS[octant(maze, from, to)];
        return page.getByRole("button", { name, exact: true }).tap();
      });
      await page.getByRole("button", { name: "Play again" }).tap();
      await settled(page);
      await runToExit(page, maze, async (from, to) => {
        const canvas = page.locator("canvas");
        const [left, top, cell] = (await canvas.getAttribute("data-grid")).split(",").map((length) => length / 2);
        const [[x, y], angle, away] = [maze.centres[from], heading(maze, from, to), areStairs(maze, from, to) ? 0 : 0.8];
        await canvas.tap({ position: { x: left + cell * (x + away * Math.cos(angle)), y: top + cell * (y + away * Math.sin(angle)) } });
      });
    });
  });
}

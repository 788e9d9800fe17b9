// Add-ons, tile maps, and algorithms that choose their own size, ends or mask.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, choose, coloursIn, downloaded, field, follow, settled, shell, typeOver, visit } from "./support.js";

const KEYS = { N: "w", E: "d", S: "s", W: "a" };

const made = (flags) => shell(`mazehost --seed 1 ${flags} --format json`);

async function assertSaved(page, flags) {
  assert.equal(String(await downloaded(page, "Save JSON")), made(flags), flags);
  assert.equal(shell(`${await page.textContent("#command")} --format json`), made(flags), flags);
}

/** The rows of a tile map as the classic theme shows it, with # for a wall. */
function tilesOn(page, { width, height }) {
  return page.locator("canvas").evaluate((canvas, [columns, rows]) => {
    const [left, top, cell] = canvas.dataset.grid.split(",").map(Number);
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const tile = (x, y) => {
      // The marks of the ends leave the corners of their tiles bare.
      const at = 4 * (Math.floor(top + (y + 0.2) * cell) * canvas.width + Math.floor(left + (x + 0.2) * cell));
      return data.slice(at, at + 3).join() === "36,48,74" ? "#" : ".";
    };
    return Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (__, x) => tile(x, y)).join(""));
  }, [width, height]);
}

test("an algorithm that is simply picked gives the program's maze, at its own size and with no 42", async () => {
  await visit("live.html#seed=1", {}, async (page) => {
    for (const name of ["cave", "obstacles", "micromouse", "picture"]) {
      await choose(page, "algo", name);
      await assertSaved(page, `--algo ${name}`);
      assert.equal(await field(page, "mask").inputValue(), "");
      assert.equal(await field(page, "width").getAttribute("placeholder"), String(JSON.parse(made(`--algo ${name}`)).width));
    }
    await field(page, "options.picture.picture").selectOption("star");
    await field(page, "grid").selectOption("circle");
    await settled(page);
    await assertSaved(page, "--algo picture --opt picture=star --grid circle");
  });
  await visit("live.html#seed=1&algo=labyrinth", {}, async (page) => {
    await assertSaved(page, "--algo labyrinth --size 24x16");
    await choose(page, "algo", "dfs");
    assert.equal(await field(page, "mask").inputValue(), "42");
    await follow(page, "seed=1&algo=cave&width=20&height=15&mask=42");
    await assertSaved(page, "--algo cave --size 20x15 --mask 42");
  });
});

test("all the lanes of a race have one size, which suits each of them", async () => {
  await visit("live.html#seed=1&mode=race&race=dfs&race=cave&race=micromouse&race=picture", {}, async (page) => {
    const names = await page.locator("canvas").evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel.split(": ")[1]));
    assert.deepEqual([names.length, new Set(names).size], [4, 1]);
  });
});

test("a tile map is dug out of solid wall, and ends as the program's, on both kinds of page", async () => {
  for (const name of ["cave", "obstacles"]) {
    const flags = `--algo ${name} --size 24x20 --add keys --opt keys=1`;
    const maze = JSON.parse(made(flags));
    const isLoneFloor = (tile) => maze.lone_floor?.some((lone) => String(lone) === String(tile));
    const tiles = maze.walls.map((row, y) => [...row].map((digit, x) => (digit === "F" && !isLoneFloor([x, y]) ? "#" : ".")).join(""));
    shell(`mazehost web --seed 1 ${flags} --algos ${name} --count 1 -o tiles.html`);
    for (const link of ["tiles.html#", `live.html#seed=1&algo=${name}&width=24&height=20&add=keys&options.keys.keys=1`]) {
      await visit(`${link}&step=0`, { deviceScaleFactor: 2 }, async (page) => {
        assert((await tilesOn(page, maze)).join("").replaceAll("#", "").length <= 1, link);
        assert(!(await page.locator("#legend li").allTextContents()).includes("Rock"));
        await choose(page, "mode", "Play");
        assert.deepEqual(await tilesOn(page, maze), tiles, link);
      });
    }
  }
});

test("on a tile map one long drag crosses the open floor", async () => {
  await visit("live.html#seed=1&mode=play&algo=cave&width=12&height=12&options.cave.rock=0&options.cave.rounds=0", {}, async (page) => {
    const { entry } = JSON.parse(shell(`${await page.textContent("#command")} --format json`));
    const box = await page.locator("canvas").boundingBox();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + (entry[0] < 6 ? 150 : -150), y, { steps: 6 });
    await page.mouse.up();
    await settled(page);
    assert.equal(await page.textContent("#moves"), "6");
  });
});

test("a recorded page takes the size of an algorithm that has one, unless it is given another", async () => {
  shell("mazehost web --algos dfs,micromouse --count 1 -o own.html; mazehost web --algos micromouse --sizes 8x8 --count 1 -o given.html");
  await visit("own.html#algo=micromouse", {}, async (page) => assert.match(await page.textContent("#command"), /16x16 .*micromouse/));
  await visit("given.html", {}, async (page) => assert.match(await page.textContent("#command"), /8x8 .*micromouse/));
});

test("the program's solution wins each kind of game, and is the shortest way", async () => {
  await visit("live.html#seed=1", {}, async (page) => {
    for (const [algo, add] of [["micromouse", ""], ["obstacles", "keys"], ["dungeon", "keys"]]) {
      await follow(page, `seed=1&mode=play&algo=${algo}&add=${add}`);
      const { solution } = JSON.parse(shell(`${await page.textContent("#command")} --format json`));
      await page.keyboard.type([...solution].map((letter) => KEYS[letter]).join(""));
      await page.getByText(new RegExp(`^${solution.length} moves .* That is the shortest way`)).waitFor();
      assert.equal(await page.locator("#pocket b").count(), add ? 3 : 0);
    }
  });
});

test("following the hints fetches the keys, and wins by the shortest way", async () => {
  await visit("live.html#seed=2&mode=play&algo=kruskal&width=7&height=5&mask=&loops=0.1&add=keys&options.keys.keys=2", {}, async (page) => {
    const { entry, length } = JSON.parse(shell(`${await page.textContent("#command")} --format json`));
    let [x, y] = entry;
    for (let moves = 0; moves < length; moves++) {
      await page.click("#hint");
      await settled(page);
      const hinted = [];
      for (const [key, dx, dy] of [["w", 0, -1], ["d", 1, 0], ["s", 0, 1], ["a", -1, 0]]) {
        const colours = await coloursIn(page, [x + 0.5 + dx / 2, y + 0.5 + dy / 2], 0.05);
        if (colours.includes("#f08a24")) hinted.push([key, dx, dy]);
      }
      // At the entry the line also runs out through the door.
      const [key, dx, dy] = hinted.find(([, right, down]) => x + right >= 0 && y + down >= 0);
      await page.keyboard.press(key);
      [x, y] = [x + dx, y + dy];
    }
    await page.getByText("That is the shortest way").waitFor();
    assert.equal(await page.locator("#pocket b").count(), 2);
  });
});

test("add-ons and their options are kept in the link, the command and the file", async () => {
  await visit("live.html#seed=1", {}, async (page) => {
    assert(!await field(page, "options.letters.spell").isVisible());
    for (const name of ["letters", "keys"]) await page.getByLabel(`Add ${name}`).check();
    await typeOver(page, "options.letters.spell", "É</script>\n");
    await settled(page);
    assert.deepEqual(await addressOf(page), { seed: "1", add: "keys letters", "options.letters.spell": "É</script>" });
    await page.reload();
    await settled(page);
    await assertSaved(page, "--size 24x16 --add keys --add letters --opt 'spell=É</script>'");
    assert.equal(String(await downloaded(page, "Save SVG")), shell(`${await page.textContent("#command")} --format svg --solution false`));
    await page.getByLabel("Add letters").uncheck();
    await settled(page);
    await assertSaved(page, "--size 24x16 --add keys");

    await follow(page, "seed=1&add=treasure&add=wings&add=keys");
    assert.match(await page.textContent("#warning"), /asks for add-on wings/);
    await assertSaved(page, "--size 24x16 --add treasure --add keys");
  });
});

test("a letter that the engine's font lacks is told as that, and SVG takes it", async () => {
  await visit("live.html#seed=1&add=letters&options.letters.spell=迷路", {}, async (page) => {
    await page.click("[data-format=pdf]");
    assert.match(await page.textContent("#saving .complaint p"), /the font for PDF lacks one of this maze's letters/);
    assert.match(String(await downloaded(page, "Take SVG instead")), /迷/);
  });
});

test("the walls that an add-on builds have a true caption, and its items come after them", async () => {
  const link = "seed=1&loops=0.2&add=keys";
  await visit(`live.html#${link}`, {}, async (page) => {
    const { items } = JSON.parse(made("--size 24x16 --loops 0.2 --add keys"));
    const lock = items.find(({ kind, text }) => kind === "lock" && text === "A").at.map((length) => length + 0.5);
    const showsLock = async () => (await coloursIn(page, lock)).includes("#1c64d8");
    assert(await showsLock());
    await follow(page, `${link}&step=${(await page.locator("#figures dd").last().textContent()).replace(",", "")}`);
    assert(!await showsLock());
    const captions = new Set();
    while (await page.textContent("#phase") === "Changing walls") {
      await page.keyboard.press(".");
      await settled(page);
      captions.add(await page.textContent("#caption"));
    }
    assert.match([...captions].join("|"), /^Removes a wall .* makes a loop\.\|An add-on builds a wall\.$/);
    assert(await showsLock());
  });
});

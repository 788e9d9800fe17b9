import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, allAlgorithms, assertWalls, choose, downloaded, folder, pixels, settled, shell, visit } from "./support.js";

const ALL = allAlgorithms();

shell("mazehost web --seed 1 -o index.html");

const pathOf = (hex) => [...hex.trim().split("\n").at(-1)];

test("the default page is under 1 MB, and has seven algorithms at three sizes", async () => {
  assert(statSync(join(folder, "index.html")).size < 1e6);
  await visit("index.html", {}, async (page) => {
    const names = ["dfs", "bfs", "prim", "kruskal", "aldous-broder", "hunt-kill", "wilson"];
    assert.deepEqual(await page.locator("#algo label").allTextContents(), names);
    assert.equal(await page.locator("#size label").count(), 3);
  });
});

test("every algorithm ends with the walls, the words and the figures of the program", async () => {
  // A tile map has no walls between its cells, and so has a test of its own.
  const walled = ALL.filter(({ makes_tile_map: isTileMap }) => !isTileMap);
  await assertAlgorithms(walled.filter(({ no_default_mask: wantsNoMask }) => !wantsNoMask), "--mask 42 --loops 0.1", "15x11");
  await assertAlgorithms(walled.filter(({ no_default_mask: wantsNoMask }) => wantsNoMask), "--mask none", "30x28");
});

async function assertAlgorithms(algorithms, flags, size) {
  const settings = `--seed 3 ${flags}`;
  shell(`mazehost web ${settings} --algos ${algorithms.map(({ name }) => name)} --sizes ${size} --count 1 -o all.html`);
  await visit("all.html", {}, async (page) => {
    for (const { name, details } of algorithms) {
      await choose(page, "algo", name);
      const hex = shell(`mazehost ${settings} --algo ${name} --size ${size} | tee maze.txt`);
      await assertWalls(page, hex);
      assert.equal(await page.textContent("#description"), details);
      const stats = JSON.parse(shell("mazehost stats maze.txt --json"));
      const figures = (await page.locator("#figures dd").allTextContents()).map(Number);
      assert.deepEqual(figures.slice(0, 2), [stats.dead_ends, stats.solution_length]);
    }
  });
}

test("the saved hex is what the copied command prints, and a link keeps the selection", async () => {
  await visit("index.html", { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await choose(page, "algo", "wilson");
    await choose(page, "size", "40×28");
    await page.getByRole("button", { name: "New maze" }).click();
    await page.getByRole("button", { name: "Copy command" }).click();
    const command = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(command, /^mazehost --size 40x28 --seed \d\d+ --algo wilson$/);
    assert.equal(String(await downloaded(page, "Save hex")), shell(command));
    await assertWalls(page, shell(command));
    const png = await downloaded(page, "Save PNG");
    assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16)], ["PNG", 41 * 35]);

    await choose(page, "theme", "Biohazard");
    const before = await pixels(page);
    await page.reload();
    assert.equal(await pixels(page), before);
  });
});

test("scrubbing or stepping back and forth returns to the same picture", async () => {
  for (const algo of ["kruskal", "wilson", "prim"]) {
    await visit(`index.html#algo=${algo}`, {}, async (page) => {
      const seen = new Map();
      for (const place of [300, 1000, 700, 0, 300, 950, 700, 0, 1000, 950, 300]) {
        await page.getByLabel("Timeline").fill(String(place));
        const picture = await pixels(page);
        assert.equal(picture, seen.get(place) ?? picture);
        seen.set(place, picture);
      }
      assert.equal(new Set(seen.values()).size, seen.size);
      await page.keyboard.type("...");
      assert.notEqual(await pixels(page), seen.get(300));
      await page.keyboard.type(",,,");
      assert.equal(await pixels(page), seen.get(300));
    });
  }
});

test("it plays by itself, pauses, and speeds up", async () => {
  await visit("index.html", { reducedMotion: "no-preference" }, async (page) => {
    await page.getByRole("button", { name: "Pause" }).click();
    assert.equal(await pixels(page), await pixels(page));
    await page.getByLabel("Speed").fill("4");
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await page.getByText("Done").waitFor();
    await assertWalls(page, shell("mazehost --size 24x16 --seed 1"));
  });
});

test("a race has two to four lanes, ranked by their steps", async () => {
  await visit("index.html#mode=race&race=aldous-broder&race=kruskal", {}, async (page) => {
    assert.match(await page.textContent("#lanes"), /^aldous-broder2nd, .*kruskal1st, /);
    await assertWalls(page, shell("mazehost --size 24x16 --seed 1 --algo kruskal"), 1);
    const steps = [["kruskal", ""], ["dfs", ",dfs"], ["bfs", ",dfs,bfs"], ["prim", ",dfs,bfs"], ["dfs", ",bfs"]];
    for (const [name, more] of steps) {
      await choose(page, "race", name);
      const lanes = await page.locator("figcaption strong").allTextContents();
      assert.equal(String(lanes), `aldous-broder,kruskal${more}`);
      assert.equal(await page.locator("#race :checked").count(), lanes.length);
      if (name === "prim") assert.match(await page.textContent("#notice"), /four lanes/);
    }
  });
});

test("a game is won by keyboard alone, and walls stop the slime", async () => {
  const path = pathOf(shell("mazehost --size 24x16 --seed 1"));
  await visit("index.html", {}, async (page) => {
    for (const key of ["Tab", "Tab", "ArrowLeft"]) await page.keyboard.press(key);
    await settled(page);
    for (const key of ["ArrowUp", "Tab", "ArrowLeft", "Tab"]) await page.keyboard.press(key);
    const arrows = { N: "ArrowUp", E: "ArrowRight", S: "ArrowDown", W: "ArrowLeft" };
    for (const move of path) await page.keyboard.press(arrows[move]);
    await page.getByText(new RegExp(`^${path.length} moves in \\d:\\d\\d.\\d. That is the shortest way`)).waitFor();
    await page.keyboard.press("Enter");
    await page.locator("#moves", { hasText: /^0$/ }).waitFor();
  });
});

test("on a phone it fits, is sharp, and is won by touch", async () => {
  shell("mazehost --size 9x1 -o row.html");
  await visit("index.html", PHONE, async (page) => {
    for (const mode of ["Race", "Play", "Watch"]) {
      await choose(page, "mode", mode);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
    assert.equal(await page.locator("canvas").evaluate((canvas) => canvas.width / canvas.clientWidth), 2);
  });
  await visit("row.html#mode=play", PHONE, async (page) => {
    await page.getByRole("button", { name: "Right" }).tap();
    await page.getByRole("button", { name: "Play again" }).tap();
    await settled(page);
    const { x, y } = await page.locator("canvas").boundingBox();
    const touch = await page.context().newCDPSession(page);
    for (const [type, across] of [["touchStart", 20], ["touchMove", 60], ["touchMove", 120]]) {
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: x + across, y: y + 20 }] });
    }
    await page.getByText("8 moves in").waitFor();
  });
});

test("it follows dark mode unless a theme was chosen, and every control has a name", async () => {
  shell("mazehost --theme classic -o chosen.html");
  for (const [name, theme] of [["index.html", "virus"], ["chosen.html", "classic"]]) {
    await visit(name, { colorScheme: "dark" }, async (page) => {
      assert.equal(await page.inputValue("#theme :checked"), theme);
      assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(12, 10, 20)");
      assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /- (button|slider|radio|checkbox)(?! ")/);
    });
  }
});

test("a title, and a plugin's name and words, stay text", async () => {
  const title = "</title></script><!--<script>{{data}}&amp;";
  shell(`mkdir plugins; cp "$FAULTY_PLUGIN" 'plugins/<i>{{script}}.so'`);
  shell(`mazehost web --algo '<i>{{script}}' --title '${title}' -o text.html; rm -r plugins`);
  await visit("text.html#algo=%3Cb%3E&size=1&theme=__proto__", {}, async (page) => {
    assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);
    assert.equal(await page.textContent("#name"), "<i>{{script}}");
    assert.match(await page.textContent("#summary"), /<\/script><b>$/);
  });
});

test("a converted maze has the same page, even if it can't be solved", async () => {
  const hex = shell("mazehost --seed 4 | tee maze.txt; mazehost convert maze.txt -o one.html");
  await visit("one.html", {}, async (page) => {
    await assertWalls(page, hex);
    assert.equal(String(await downloaded(page, "Save hex")), hex);
  });
  shell(String.raw`printf 'D7F\n\n0,0\n2,0\n' | mazehost convert - -o shut.html`);
  await visit("shut.html#mode=play", {}, async (page) => {
    await page.getByRole("button", { name: "Hint" }).click();
    await page.getByText("no way out").waitFor();
  });
});

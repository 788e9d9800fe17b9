// Keys, small screens and saving.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, assertInSight, choose, download, downloaded, fragmentOf, settled, shell, visit } from "./support.js";

shell("mazehost web --seed 1 -o index.html");

test("in Play the arrows steer, whichever choice has the focus", async () => {
  await visit("index.html#mode=play", {}, async (page) => {
    for (const [round, group] of ["mode", "algo", "size", "theme"].entries()) {
      await page.locator(`#${group} :checked`).focus();
      for (const key of ["ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
      await settled(page);
      assert.equal(await page.textContent("#moves"), String(2 * round + 2));
      assert.equal(await fragmentOf(page), "mode=play");
    }
    await page.locator("#mode :checked").focus();
    for (const key of ["Shift+Tab", "Space"]) await page.keyboard.press(key);
    assert.equal(await fragmentOf(page), "mode=race");
  });
});

test("after a click on any button, Space pauses and doesn't repeat it", async () => {
  await visit("index.html#step=5", {}, async (page) => {
    for (const control of ["#new", "#forward", "#toggle", "#heat", "#answer", "#copy", "#algo label:last-child"]) {
      await page.click(control);
      await settled(page);
      const [before, checked] = [await page.getAttribute("#toggle", "aria-label"), await page.locator(":checked").count()];
      await page.keyboard.press("Space");
      await settled(page);
      assert.notEqual(await page.getAttribute("#toggle", "aria-label"), before, control);
      assert.deepEqual([await page.textContent("#place"), await page.locator(":checked").count()], ["2 of 4", checked]);
    }
  });
});

test("a recorded page says when a link asks for a maze that it lacks", async () => {
  await visit("index.html#seed=99&algo=eller&size=13x9", {}, async (page) => {
    assert.match(await page.textContent("#warning"), /algorithm eller and seed 99/);
    await choose(page, "algo", "prim");
    assert.equal(await page.textContent("#warning"), "");
    assert.match(await page.textContent("#command"), /13x9 --seed 1 --algo prim/);
  });
});

test("a phone shows the maze, the way to its exit and a cross of buttons, either way up", async () => {
  for (const viewport of [PHONE.viewport, { width: 740, height: 360 }, { width: 932, height: 430 }]) {
    await visit("live.html#mode=play&size=60x60&seed=1", { ...PHONE, viewport }, async (page) => {
      await assertInSight(page, ":is(canvas, #pad button)");
      assert.equal(await page.getAttribute("canvas", "data-exit"), "pointed at");
      const [up, down, left, right] = await Promise.all(["north", "south", "west", "east"].map((way) => page.locator(`[data-move=${way}]`).boundingBox()));
      assert(up.x === down.x && left.y === right.y && up.y < left.y && left.y < down.y && left.x < up.x && up.x < right.x);
    });
  }
});

test("a short screen shows the Save buttons, and full screen only the maze", async () => {
  for (const name of ["index.html", "live.html"]) {
    await visit(name, { viewport: { width: 1366, height: 625 } }, async (page) => {
      await assertInSight(page, "#saving button");
      await page.getByRole("button", { name: "Full screen" }).click();
      assert.equal(await page.locator("#stage").evaluate((stage) => innerWidth - stage.getBoundingClientRect().width), 0);
      await page.keyboard.press("Escape");
      await page.locator("aside").waitFor();
    });
  }
});

test("a picture holds the answer and the shading only when asked, and is named for its maze", async () => {
  await visit("index.html#heat=true", {}, async (page) => {
    const files = [await download(page, "Save PNG")];
    for (const label of ["the answer", "shading"]) {
      await page.getByLabel(label, { exact: true }).check();
      files.push(await download(page, "Save PNG"));
    }
    assert.deepEqual(files.slice(0, 2).map(({ name }) => name), ["dfs-24x16-seed-1.png", "dfs-24x16-seed-1-answer.png"]);
    assert.equal(new Set(files.map(({ bytes }) => bytes.toString("hex"))).size, 3);
  });
});

test("a gap in the border is warned of, kept in JSON, and opens its cell", async () => {
  shell(String.raw`printf '+--+--+  +\n|S  E |  |\n+--+--+--+\n' > gap.txt; mazehost convert gap.txt -o gap.html`);
  await visit("gap.html", {}, async (page) => {
    assert.doesNotMatch(await page.textContent("#legend"), /Solid/);
    await downloaded(page, "Save hex");
    assert.match(await page.textContent("#warning"), /no place for the gaps/);
    assert.equal(String(await downloaded(page, "Save JSON")), shell("mazehost convert gap.txt --format json"));
  });
});

test("the result lies beside the maze, counts one move, and closes at Escape", async () => {
  shell("mazehost --size 2x1 -o tiny.html");
  await visit("tiny.html#mode=play", {}, async (page) => {
    await page.keyboard.press("ArrowRight");
    await page.getByText(/^1 move in/).waitFor();
    const [maze, result] = [await page.locator("canvas").boundingBox(), await page.locator("#result").boundingBox()];
    assert(maze.y + maze.height <= result.y);
    await page.keyboard.press("Escape");
    await settled(page);
    assert(await page.isHidden("#result"));
  });
});

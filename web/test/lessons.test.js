// Whether the picture, the captions and the legend are true of each algorithm.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { allAlgorithms, folder, follow, settled, shell, visit } from "./support.js";

const ALGORITHMS = allAlgorithms().map(({ name }) => name);

/**
 * Steps through the carving of a maze of squares, and returns a record of each step from 0: its caption, and for
 * each cell the legend's meaning of the colour in its corner and in its middle.
 */
async function watch(page, link, [columns, rows]) {
  await follow(page, `${link}&size=${columns}x${rows}&step=0`);
  return page.evaluate(([across, down]) => {
    const canvas = document.querySelector("canvas");
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
    const meanings = new Map([...document.querySelectorAll("#legend li")].reverse().flatMap((item) =>
      item.style.getPropertyValue("--swatch").match(/#\w{6}/g).map((colour, at, all) => [colour, all.length > 1 ? `${item.textContent} ${at}` : item.textContent])));
    const [left, top, size] = canvas.dataset.grid.split(",").map(Number);
    const meaningsAt = (inset) => Array.from({ length: across * down }, (_, cell) => {
      const { data } = copy.getImageData(left + (cell % across + inset) * size, top + (Math.floor(cell / across) + inset) * size, 1, 1);
      return meanings.get(`#${[...data.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`) ?? "";
    });
    // Frames are drawn at once, as waiting for each would take minutes.
    const usualFrame = window.requestAnimationFrame;
    const due = [];
    window.requestAnimationFrame = (draw) => due.push(draw);
    const steps = [];
    const last = Number(document.querySelector("#figures div:last-child dd").textContent.replaceAll(",", ""));
    for (let step = 0; step <= last; step++) {
      copy.drawImage(canvas, 0, 0);
      steps.push({ caption: document.getElementById("caption").textContent, floors: meaningsAt(0.15), marks: meaningsAt(0.5) });
      document.getElementById("forward").click();
      due.splice(0).forEach((draw) => draw(performance.now()));
    }
    window.requestAnimationFrame = usualFrame;
    return steps;
  }, [columns, rows]);
}

const SMALL_SCREEN = { viewport: { width: 420, height: 700 } };
const count = (meanings, meaning) => meanings.filter((one) => one === meaning).length;
const captionsOf = (steps) => [...new Set(steps.map(({ caption }) => caption))];

test("each algorithm's legend lists the colours of floor that its carving shows, and no others", async () => {
  await visit("live.html#seed=1", SMALL_SCREEN, async (page) => {
    for (const algo of ALGORITHMS) {
      const size = { micromouse: [8, 6], picture: [18, 18] }[algo] ?? [7, 6];
      const steps = await watch(page, `algo=${algo}&seed=5&mask=&options.picture.picture=diamond`, size);
      const shown = new Set(steps.flatMap(({ floors, marks }) => [...floors, ...marks]).map((meaning) => meaning.replace(/ \d$/, "")));
      const unused = (await page.locator("#legend li").allTextContents()).filter((meaning) => !shown.has(meaning));
      // The search and the path come later. The rest lie on walls, or under the walker's own glow.
      assert.deepEqual(unused.filter((meaning) => !/^(Searched|Path|Wall that|Just worked)/.test(meaning)), [], algo);
      if (algo !== "dfs") assert.doesNotMatch(captionsOf(steps).join(), /stack/i, algo);
    }
  });
});

test("Wilson's first cell is drawn, and only the latest loop is, closed before it is erased", async () => {
  await visit("live.html#seed=1", SMALL_SCREEN, async (page) => {
    const steps = await watch(page, "algo=wilson&seed=5&mask=", [7, 6]);
    assert.equal(steps[0].caption, "The maze starts as 1 cell, in solid rock.");
    assert.equal(count(steps[0].floors, "Rock"), 41);
    // A link of release 1.1 names this step.
    assert.equal(steps.findIndex(({ caption }) => /reached the maze/.test(caption)), 13);
    for (const [at, { caption, marks }] of steps.entries()) {
      if (!/loop/.test(caption)) assert.equal(count(marks, "Erased loop"), 0, `step ${at}`);
      if (/is erased/.test(caption)) assert.match(steps[at - 1].caption, /loop/);
    }
    const closing = steps.findIndex(({ caption }) => /closed a loop/.test(caption));
    const erased = steps.slice(closing + 1).findIndex(({ caption }) => !/is erased/.test(caption));
    // This loop is a ring of four cells. The walker hides one, and the exit another.
    assert.deepEqual([erased, count(steps[closing].marks, "Erased loop")], [3, 2]);
  });
});

test("Blobby's two blobs fill their region before the wall between them is built", async () => {
  await visit("live.html#seed=1", SMALL_SCREEN, async (page) => {
    const steps = await watch(page, "algo=blobby&seed=2&mask=", [7, 6]);
    const { floors } = steps.find(({ caption }) => /^Builds a wall where the two blobs meet/.test(caption));
    const sizes = [0, 1].map((blob) => count(floors, `The two blobs ${blob}`));
    // The walker's glow tints the cell that it is in, and at most the corners of three more.
    assert(Math.min(...sizes) > 0 && sizes[0] + sizes[1] >= 38, `${sizes}`);
  });
});

test("origin-shift takes in no cell once all are in, and doesn't look finished in a race", async () => {
  await visit("live.html#seed=1", SMALL_SCREEN, async (page) => {
    const steps = await watch(page, "algo=origin-shift&seed=5&mask=", [7, 6]);
    assert.deepEqual(captionsOf(steps.slice(42)).filter((caption) => !/origin/.test(caption)), []);
    assert(count(steps[60].floors, "Has not been the origin yet") > 20);
    await follow(page, "seed=5&mask=&size=7x6&mode=race&race=origin-shift&race=kruskal&step=70");
    const [shifting, merging] = await page.locator("figcaption span").allTextContents();
    // The walker's glow may hide the colour of a few cells.
    const waiting = count(steps[70].floors, "Has not been the origin yet");
    assert(waiting > 20 && Math.abs(42 - waiting - parseInt(shifting)) <= 3, shifting);
    assert.equal(merging, "Still at work");
  });
});

test("a dungeon's corridors are dug and then filled in, and the host's own work is not put down to a plugin", async () => {
  await visit("live.html#seed=1", SMALL_SCREEN, async (page) => {
    const dungeon = await watch(page, "algo=dungeon&seed=5&mask=", [9, 8]);
    assert.equal(count(dungeon[0].floors, "Rock"), 72);
    assert.match(dungeon.at(-1).caption, /^Fills in/);
    assert(count(dungeon.at(-1).floors, "Solid") > 5);
    const rows = await watch(page, "algo=sidewinder&seed=5", [12, 9]);
    assert.match(rows.at(-1).caption, /^The algorithm has ended, and left separate pieces/);
  });
});

test("a plugin's own captions and groups are shown, as text", async () => {
  const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
  const hints = `
    mh_name_groups(job, "<b>Größe");
    mh_explain(job, MH_GROUP, "</script> 李");
    mh_record(job, MH_GROUP, job->entry, 3);
    mh_explain(job, MH_GROUP, "");
    mh_record(job, MH_GROUP, job->entry, 3);`;
  writeFileSync(join(folder, "mazehost_plugin.h"), read("plugin-api/include/mazehost_plugin.h"));
  writeFileSync(join(folder, "mine.c"), read("host/templates/c/plugin.c").replace("int heading = -1;", `$&${hints}`));
  shell("cc -shared -fPIC -o mine.so mine.c; mazehost web --algos ./mine.so --grid hexagon --count 1 -o mine.html");
  await visit("mine.html#step=1", {}, async (page) => {
    assert.equal(await page.textContent("#caption"), "</script> 李");
    assert.match(await page.textContent("#legend"), /<b>Größe/);
    await follow(page, "step=2");
    assert.equal(await page.textContent("#caption"), "Adds this cell to a group.");
  });
});

test("the page says when the hints were dropped, and only then", async () => {
  await visit("live.html#seed=1&algo=aldous-broder&size=200x200", {}, async (page) => {
    assert.match(await page.textContent("#omissions"), /^aldous-broder took too many steps .* hints are left out/);
    await follow(page, "seed=1&algo=aldous-broder");
    await settled(page);
    assert(await page.isHidden("#omissions"));
  });
});

// Hints, captions, the race, and links to a step.

import assert from "node:assert/strict";
import { test } from "node:test";
import { choose, follow, fragmentOf, pixels, settled, shell, visit } from "./support.js";

const SMALL = "seed=1&size=9x7&mask=";

shell("mazehost web --seed 1 --size 9x7 --mask none --count 1 -o small.html");

/** Whether the canvas has a pixel of the colour that the legend gives for `meaning`. */
function shows(page, meaning) {
  return page.locator("#legend li", { hasText: meaning }).evaluate((item) => {
    const canvas = document.querySelector("canvas");
    // Chromium warns of a canvas that is read often, so a copy is read.
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const [red, green, blue] = item.style.getPropertyValue("--swatch").match(/\w\w/g).map((pair) => parseInt(pair, 16));
    return data.some((value, at) => at % 4 === 0 && value === red && data[at + 1] === green && data[at + 2] === blue);
  });
}

test("each hint is drawn and put in words, on both kinds of page", async () => {
  const lessons = [
    ["kruskal", /joined already/, "Wall that is kept"],
    ["hunt-kill", /^Scans/, "Scan"],
    ["dfs", /backs up/, "Stack"],
    ["wilson", /loop is erased/, "Erased loop"],
  ];
  for (const address of [`live.html#${SMALL}`, "small.html#"]) {
    await visit(address, {}, async (page) => {
      for (const [algo, words, meaning] of lessons) {
        await follow(page, `${address.split("#")[1]}&algo=${algo}&step=0`);
        assert(!(await shows(page, meaning)), meaning);
        for (let step = 0; !(words.test(await page.textContent("#caption")) && await shows(page, meaning)); step++) {
          assert(step < 150, algo);
          await page.keyboard.press(".");
          await settled(page);
        }
      }
    });
  }
});

test("a race counts all the work, calls a tie a tie, and ends with a table", async () => {
  const race = `${SMALL}&mode=race&race=dfs&race=kruskal&race=eller&race=binary-tree`;
  await visit(`live.html#${race}`, {}, async (page) => {
    // 63 cells have 62 passages and 110 inner walls. dfs puts each cell on its stack, and takes it off.
    const rows = [["Tied 1st", "eller", 62], ["Tied 1st", "binary-tree", 62], ["3rd", "kruskal", 110], ["4th", "dfs", 126]].map((row) => {
      const stats = JSON.parse(shell(`mazehost --seed 1 --size 9x7 --mask none --algo ${row[1]} | mazehost stats - --json`));
      return [...row, stats.dead_ends, stats.solution_length].map(String);
    });
    assert.deepEqual(await page.locator("#ranks tr > *").allInnerTexts(), rows.flat());
    assert.match(await page.textContent("#description"), /A step is/);
    await follow(page, `${race}&step=4`);
    assert.equal(await page.textContent("figcaption span"), "4 of 63 cells");
    assert(await page.isHidden("#standings"));
  });
});

test("a link holds a paused step", async () => {
  await visit("small.html#algo=wilson", { reducedMotion: "no-preference" }, async (page) => {
    await page.getByLabel("Timeline").fill("400");
    await page.keyboard.type("...");
    const picture = await pixels(page);
    const [, step] = (await page.textContent("#count")).match(/step (\d+)/);
    await page.waitForURL(new RegExp(`step=${step}$`));
    await page.reload();
    assert.equal(await pixels(page), picture);
    await choose(page, "algo", "dfs");
    assert.doesNotMatch(await fragmentOf(page), /step/);
  });
});

test("a link that is followed just after a step keeps its own step", async () => {
  await visit("small.html#step=5", {}, async (page) => {
    // The timer that writes the step runs out between the link and its `hashchange`.
    await page.evaluate(() => {
      const [usual, due] = [window.setTimeout, []];
      window.setTimeout = (act) => due.push(act);
      document.getElementById("forward").click();
      window.setTimeout = usual;
      location.hash = "algo=prim&step=2";
      due[0]();
    });
    assert.equal(await fragmentOf(page), "algo=prim&step=2");
    await page.getByText(/^step 2 of/).waitFor();
  });
});

test("the figure beside a path is that path's, and a failure is not called done", async () => {
  const settings = "--size 20x15 --seed 1 --loops 0.2";
  const solved = JSON.parse(shell(`mazehost ${settings} | mazehost solve - --solver backtrack --json`));
  const shortest = JSON.parse(shell(`mazehost ${settings} --format json`)).length;
  assert(solved.length > shortest);
  await visit("live.html#size=20x15&seed=1&loops=0.2&solver=backtrack", {}, async (page) => {
    assert.match(await page.textContent("#figures"), new RegExp(`Path length${solved.length}Shortest${shortest}`));
    assert.match(await page.textContent("#legend"), /The 42/);
  });
  shell(String.raw`printf '913\n802\nC46\n\n0,0\n1,1\n' | mazehost convert - --solver left-wall -o ring.html`);
  shell(String.raw`printf 'D7F\n\n0,0\n2,0\n' | mazehost convert - -o shut.html`);
  for (const [name, phase, caption] of [["ring.html", "Gave up", /left-wall gave up/], ["shut.html", "No way out", /No way leads/]]) {
    await visit(name, {}, async (page) => {
      assert.equal(await page.textContent("#phase"), phase);
      assert.match(await page.textContent("#caption"), caption);
    });
  }
});

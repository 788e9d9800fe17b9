// The live page, against the program.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { allAlgorithms, assertWalls, choose, download, downloaded, folder, follow, settled, shell, visit } from "./support.js";

const ALL = allAlgorithms();

async function fill(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
  await settled(page);
}

test("the site is under 3 MB, and no new maze is an old one", async () => {
  assert(statSync(join(folder, "live.html")).size < 3e6);
  await visit("live.html", {}, async (page) => {
    const commands = new Set();
    for (let count = 0; count < 8; count++) {
      await page.getByRole("button", { name: "New maze" }).click();
      await settled(page);
      commands.add(await page.textContent("#command"));
    }
    assert.equal(commands.size, 8);
    await page.reload();
    await settled(page);
    await assertWalls(page, shell([...commands].at(-1)));
  });
});

test("for every algorithm and grid, the maze is the program's", async () => {
  await visit("live.html", {}, async (page) => {
    // Chromium lets a page start only a few downloads a second, so the files are taken just before that.
    await page.evaluate(() => {
      HTMLAnchorElement.prototype.click = () => {};
      URL.createObjectURL = (blob) => void window.saved(blob.text());
    });
    const seed = "18446744073709551557";
    for (const { name, grids, no_default_mask: wantsNoMask, walls_are_final: wallsAreFinal } of ALL) {
      for (const grid of grids) {
        const given = grid === "circle" ? ["rings=7", "--rings 7"] : ["width=14&height=12", "--size 14x12"];
        const [size, flags] = name === "picture" ? ["", ""] : given;
        const mask = grid === "square" && !wantsNoMask ? "42" : "";
        const braid = wallsAreFinal ? 0 : 0.3;
        await follow(page, `algo=${name}&grid=${grid}&${size}&seed=${seed}&mask=${mask}&braid=${braid}`);
        const saved = await page.evaluate(() => new Promise((done, fail) => {
          window.saved = done;
          // A page that refused the settings saves nothing, and nothing else would end the wait.
          setTimeout(() => fail(new Error(`nothing was saved for ${location.hash}`)), 30000);
          document.querySelector("[data-format=json]").click();
        }));
        const command = `mazehost --algo ${name} --grid ${grid} ${flags} --seed ${seed} --mask ${mask || "none"} --braid ${braid}`;
        assert.equal(saved, shell(`${command} --format json`), command);
      }
    }
  });
});

test("each control reaches the maze, and each file is the program's", async () => {
  await visit("live.html", { locale: "en-GB" }, async (page) => {
    await choose(page, "algo", "prim");
    await page.getByLabel("prim: weighted").check();
    for (const [label, text] of Object.entries({ Width: "31", Height: "17", Seed: "rainy day", "Mask text": "Hi", Loops: "0.1" })) {
      await fill(page, label, text);
    }
    const command = "mazehost --algo prim --opt weighted=true --size 31x17 --seed 'rainy day' --mask text:Hi --loops 0.1";
    await assertWalls(page, shell(command));
    await page.getByLabel("the answer").check();
    for (const [button, extension, flags] of [["hex", "txt", ""], ["SVG", "svg", ""], ["PNG", "png", ""], ["PDF", "pdf", "--paper a4"]]) {
      const { name, bytes } = await download(page, `Save ${button}`);
      assert.match(name, new RegExp(`^prim-31x17-seed-\\d+${button === "hex" ? "" : "-answer"}.${extension}$`));
      shell(`${command} --solution ${flags} -o theirs.${extension}`);
      assert(bytes.equals(readFileSync(join(folder, `theirs.${extension}`))), extension);
    }
    await fill(page, "Mask text", "");
    await page.getByLabel(/^Grid/).selectOption("hexagon");
    await page.getByLabel("Outline").selectOption("heart");
    await settled(page);
    assert.match(await page.textContent("#command"), /--grid hexagon .*--outline heart/);
    assert.equal(String(await downloaded(page, "Save JSON")), shell(`${await page.textContent("#command")} --format json`));
  });
});

test("each grid shows the fields that it takes, and ignores the rest of a link", async () => {
  const sizes = { width: 9, height: 8, rings: 4, floors: 2, crossings: 0.1 };
  const fields = { hexagon: ["width", "height"], circle: ["rings"], weave: ["width", "height", "crossings"], floors: ["width", "height", "floors"] };
  await visit("live.html#seed=1", {}, async (page) => {
    for (const [grid, keys] of Object.entries(fields)) {
      await follow(page, `grid=${grid}&seed=1&mask=&${new URLSearchParams(sizes)}`);
      for (const key of Object.keys(sizes)) {
        assert.equal(await page.isVisible(`#recipe [name=${key}]`), keys.includes(key), `${key} of ${grid}`);
      }
      const flags = keys.map((key) => `--${key} ${sizes[key]}`).join(" ");
      assert.equal(String(await downloaded(page, "Save JSON")), shell(`mazehost --grid ${grid} ${flags} --seed 1 --mask none --format json`));
    }
  });
});

test("what can't be made is explained, and the page goes on", async () => {
  await visit("live.html#seed=1", {}, async (page) => {
    for (const [link, words] of [["algo=eller&grid=circle", /Eller declines/i], ["width=0", /width/i], ["loops=7", /loops/i], ["width=99999&height=99999", /more cells/]]) {
      await follow(page, link);
      assert.match(await page.textContent("#warning"), words);
      assert.equal(await page.locator("canvas, [data-format]:visible").count(), 0);
    }
    await follow(page, "size=13x9&seed=1");
    assert.equal(await page.textContent("#warning"), "");
    await assertWalls(page, shell("mazehost --size 13x9 --seed 1"));
  });
});

test("a large maze is a picture, and one that would take hours can be left", async () => {
  await visit("live.html#seed=1&width=700&height=500", {}, async (page) => {
    await page.waitForFunction(() => document.querySelector("#still img").naturalWidth > 1400);
    assert.equal(String(await downloaded(page, "Save hex")), shell("mazehost --size 700x500 --seed 1"));
    await page.evaluate(() => (location.hash = "seed=1&algo=aldous-broder&width=2000000&height=1"));
    await page.getByText("Making the maze").waitFor();
    await choose(page, "algo", "dfs");
    assert.match(await page.textContent("#command"), /2000000x1 --seed 1 --algo dfs/);
  });
});

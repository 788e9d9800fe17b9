// The visitor's own `.wasm` plugins in a live page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { RECEIVE, SEND_CELLS, assembled, assertMaze, drop, message, pick, plugin, sharingNotice, shipped, writeFile } from "./files.js";
import { addressOf, allAlgorithms, assertWalls, choose, downloaded, field, follow, fragmentOf, pixels, settled, shell, visit } from "./support.js";

const START = "live.html#seed=1&size=13x9&theme=classic";
const ARROWS = { N: "ArrowUp", E: "ArrowRight", S: "ArrowDown", W: "ArrowLeft" };
const BURROW = readFileSync(new URL("../../examples/wat/burrow.wat", import.meta.url), "utf8");

const chipsIn = (page, group) => page.locator(`#${group} label`).allTextContents();

test("a plugin joins the algorithms under the program's name for it, to watch, save, race and play", async () => {
  await visit(START, {}, async (page) => {
    await pick(page, "#open", writeFile("plugins/My_First Burrow.wasm", assembled(BURROW)));
    const { name } = allAlgorithms().find((one) => one.name.includes("burrow"));
    assert.equal(await page.textContent("#name"), name);
    assert.match(await page.textContent("#summary"), /^A depth-first walk/);
    assert.equal(await page.inputValue("#algo :checked"), "my-first-burrow");
    const hex = shell(await page.textContent("#command"));
    await assertWalls(page, hex);
    await assertMaze(page, `--size 13x9 --algo ${name}`);

    await choose(page, "mode", "Play");
    for (const move of hex.trim().split("\n").at(-1)) await page.keyboard.press(ARROWS[move]);
    await page.locator("#score", { hasText: "That is the shortest way" }).waitFor();

    await choose(page, "mode", "Race");
    await drop(page, ["plugins/My_First Burrow.wasm", shipped("eller", "rival.wasm")], "h1");
    assert.deepEqual(await page.locator("figcaption strong").allTextContents(), ["dfs", "bfs", name, "rival"]);
    await assertWalls(page, hex, 2);
    assert.equal(await page.locator("#ranks tr").count(), 4);
  });
});

test("the .wasm of a shipped plugin shows all that the shipped one does", async () => {
  await visit(START, {}, async (page) => {
    const shown = async () => [await pixels(page), ...await page.locator("#summary, #description, #caption, #legend, #figures, #count").allTextContents()];
    for (const [algo, link] of [["kruskal", "step=40"], ["wilson", "grid=circle&step=30"], ["blobby", "step=25"], ["dungeon", ""], ["cave", ""], ["picture", ""]]) {
      await drop(page, shipped(algo, `my-${algo}.wasm`));
      await follow(page, `seed=1&algo=${algo}&${link}`);
      const expected = await shown();
      await follow(page, `algo=my-${algo}&seed=1&${link}`);
      assert.deepEqual([await page.textContent("#name"), ...await shown()], [`my-${algo}`, ...expected]);
    }
  });
});

test("a plugin has its options, pictures and reasons for declining, and an add-on joins the add-ons", async () => {
  await visit("live.html#seed=1", {}, async (page) => {
    await drop(page, [writeFile("kite.svg", '<svg viewBox="0 0 30 20"><path d="M15 0l12 7-12 13L3 7z"/></svg>'), shipped("picture", "plugins/sketch.wasm")]);
    await assertMaze(page, "--algo sketch --opt picture=kite.svg");

    await follow(page, "seed=1&size=13x9");
    await drop(page, [shipped("prim", "plugins/mine.v2.wasm"), shipped("keys", "plugins/locks.wasm")]);
    assert(await page.getByLabel("Add locks").isChecked());
    assert(!(await chipsIn(page, "algo")).includes("locks"));
    await page.getByLabel("mine.v2: weighted").check();
    await field(page, "options.locks.keys").fill("2");
    await assertMaze(page, "--size 13x9 --algo mine.v2 --opt weighted=true --add locks --opt keys=2");

    await follow(page, "seed=1&grid=circle");
    await drop(page, shipped("eller", "rows.wasm"));
    assert.match(await page.textContent("#warning"), /^Rows declines the circle grid/);
    await page.getByRole("button", { name: "Use the square grid" }).click();
    await settled(page);
    await assertWalls(page, shell("mazehost --seed 1 --size 24x16 --algo eller"));
  });
});

test("a rebuilt file replaces its plugin, a bad one doesn't, and a shipped name gives way", async () => {
  await visit(START, {}, async (page) => {
    const count = (await chipsIn(page, "algo")).length;
    for (const algo of ["prim", "wilson"]) {
      await drop(page, shipped(algo, "plugins/work.wasm"));
      await assertWalls(page, shell(`mazehost --seed 1 --size 13x9 --algo ${algo}`));
      await assertMaze(page, "--size 13x9 --algo work");
      assert.equal(await field(page, "options.work.weighted").count(), algo === "prim" ? 1 : 0);
    }
    await drop(page, writeFile("broken/work.wasm", ""));
    await assertMaze(page, "--size 13x9 --algo work");

    await drop(page, shipped("bfs", "other/Kruskal.wasm"));
    assert.match(await page.textContent("#notice"), /replaces the shipped kruskal until the page is reloaded/);
    await assertWalls(page, shell("mazehost --seed 1 --size 13x9 --algo bfs"));
    assert.deepEqual([(await chipsIn(page, "algo")).length, (await chipsIn(page, "race")).length], [count + 1, count + 1]);
  });
});

test("a plugin's words and its file's name stay text, and what it prints goes to the console", async () => {
  const logged = [];
  await visit(START, { logged }, async (page) => {
    for (const name of ["__proto__", "constructor", "<img src=x onerror=alert(1)>", "a.b&c=d#e \"]'", "迷路"]) {
      await drop(page, shipped("prim", `${name}.wasm`));
      assert.equal(await page.textContent("#name"), name.replace(/[_ ]/g, "-"));
      await page.locator(".option:visible [type=checkbox]").check();
      assert.equal(String(await downloaded(page, "Save hex")), shell("mazehost --seed 1 --size 13x9 --algo prim --opt weighted=true"));
    }
    const words = "<img src=x><b>bold</b> %c";
    const [print, decline] = [message(1, 1000, `${words}\n`), message(7, 2000, words)];
    await drop(page, writeFile("talker.wasm", plugin({ words, describe: print.send, carve: decline.send, more: print.data + decline.data })));
    assert.equal(await page.textContent("#summary"), words);
    assert.equal(await page.textContent("#warning"), `Talker declines this maze: ${words}.`);
    assert.equal(await page.locator("img, b").count(), 0);
    assert(logged.length > 0 && logged.every((line) => line.endsWith(`talker: ${words}`)), logged.join());
  });
});

test("hints that make no sense, and items with odd names, leave the maze as it is", async () => {
  // Before each step comes a hint of any kind, at any cell and in any direction.
  const noisy = BURROW.replace("(func $show (param $kind i32) (param $cell i32) (param $dir i32)", `$&
    (i32.store (i32.const 512) (call $below (i32.const 200)))
    (i32.store8 (i32.const 516) (i32.add (i32.const 16) (call $below (i32.const 14))))
    (i32.store8 (i32.const 517) (call $below (i32.shl (i32.const 4) (call $below (i32.const 7)))))
    (call $send (i32.const 8) (i32.const 512) (i32.const 6))`);
  assert.notEqual(noisy, BURROW);
  const items = ["__proto__", "constructor", "toString"].map((kind, at) => message(11, 1000 + 100 * at, `${"\0".repeat(12)}${kind}\0${kind}\0`));
  const putAtEntry = ({ send }, at) => `(i32.store (i32.const ${1000 + 100 * at}) (i32.load (i32.const 4112))) ${send}`;
  const adder = plugin({ isAddOn: true, carve: RECEIVE + items.map(putAtEntry).join("") + SEND_CELLS, more: items.map(({ data }) => data).join("") });
  await visit(START, {}, async (page) => {
    await drop(page, [writeFile("plugins/noisy.wasm", assembled(noisy)), writeFile("plugins/odd.wasm", adder)]);
    await assertMaze(page, "--size 13x9 --algo noisy --add odd");
    for (const grid of ["square", "hexagon", "floors"]) {
      await follow(page, `seed=1&size=13x9&grid=${grid}&algo=noisy&add=odd&step=0`);
      assert.equal(await page.textContent("#warning"), "", grid);
      for (let share = 50; share <= 1000; share += 50) {
        await page.locator("#timeline").fill(String(share));
        await settled(page);
      }
      assert.equal(await page.textContent("#phase"), "Done");
      assert.match(await page.textContent("#legend"), /constructor/i);
    }
  });
});

test("a link that names plugins asks for their files, and is followed once they are there", async () => {
  const link = "seed=1&size=13x9&algo=shared&options.shared.weighted=true&add=extra";
  await visit(`live.html#${link}`, {}, async (page) => {
    assert.match(await page.textContent("#warning"), /asks for algorithm shared and add-on extra, .* drop its \.wasm file here/);
    await drop(page, shipped("prim", "plugins/shared.wasm"));
    assert.match(await page.textContent("#warning"), /asks for add-on extra, /);
    await drop(page, writeFile("plugins/extra.wasm", plugin({ isAddOn: true, carve: RECEIVE + SEND_CELLS })));
    assert.deepEqual([await page.textContent("#warning"), await fragmentOf(page)], ["", link]);
    await assertMaze(page, "--size 13x9 --algo shared --opt weighted=true --add extra");
    assert.match(await sharingNotice(page), /so send “shared.wasm” and “extra.wasm” too$/);

    await choose(page, "algo", "dfs");
    await page.goBack();
    await settled(page);
    assert.equal((await addressOf(page)).algo, "shared");
    await assertMaze(page, "--size 13x9 --algo shared --opt weighted=true --add extra");
  });
});

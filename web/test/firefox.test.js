// The main jobs, in a second browser. Playwright drives only a Firefox of its own, so this uses Puppeteer.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { plugin, shipped, writeFile } from "./files.js";
import { folder, rowsOn, settled, shell } from "./support.js";

const ARROWS = { N: "ArrowUp", E: "ArrowRight", S: "ArrowDown", W: "ArrowLeft" };

shell("mazehost web --seed 1 -o index.html");
const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX, defaultViewport: { width: 1280, height: 800 } });
after(() => browser.close());

async function choose(page, value) {
  await page.click(`label:has([type=radio][value=${value}])`);
  await settled(page);
}

async function skipToEnd(page) {
  await page.focus("#timeline");
  await page.keyboard.press("End");
  await settled(page);
}

for (const name of ["index.html", "live.html"]) {
  test(`${name}: watch, save, race and play`, async () => {
    const hex = shell("mazehost --size 13x9 --seed 1 --algo wilson");
    const [page, rows, errors] = [await browser.newPage(), hex.split("\n\n")[0].split("\n"), []];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(`${pathToFileURL(join(folder, name))}#size=13x9&seed=1&theme=classic`);
    await settled(page);

    await choose(page, "wilson");
    await page.keyboard.press(" ");
    await page.waitForSelector('#toggle[aria-label="Play"]');
    await skipToEnd(page);
    assert.deepEqual(await page.$eval("canvas", rowsOn, rows), rows);

    const saved = await page.evaluate(() => new Promise((done) => {
      HTMLAnchorElement.prototype.click = () => {};
      const link = URL.createObjectURL;
      URL.createObjectURL = (blob) => (done(blob.text()), link(blob));
      document.querySelector("[data-format=hex]").click();
    }));
    assert.equal(saved, hex);

    await choose(page, "race");
    await skipToEnd(page);
    await page.waitForSelector("#ranks tr:nth-child(4)", { visible: true });

    await choose(page, "play");
    for (const move of hex.trim().split("\n").at(-1)) await page.keyboard.press(ARROWS[move]);
    await page.waitForSelector("#result", { visible: true });
    assert.match(await page.$eval("#score", (score) => score.textContent), /That is the shortest way/);
    assert.deepEqual(errors, []);
  });
}

test("live.html: a plugin and a picture give the program's maze, and bad plugins are messages", async () => {
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`${pathToFileURL(join(folder, "live.html"))}#size=21x15&seed=1&mask=&theme=classic`);
  await settled(page);
  async function open(name) {
    await (await page.$("#chooser")).uploadFile(join(folder, name));
    await page.waitForFunction((news) => document.getElementById("notice").textContent === news, {}, `Opened “${name}”`);
    await settled(page);
  }

  for (const [carve, words] of [
    ["(loop (br 0))", /timed out/],
    ["(call $carve (i32.const 0))", /overflowed its stack/],
    ["(loop (br_if 0 (i32.ge_s (memory.grow (i32.const 16)) (i32.const 0)))) unreachable", /128 MiB of memory/],
  ]) {
    await open(writeFile(`bad-${carve.length}.wasm`, plugin({ carve })));
    assert.match(await page.$eval("#warning", (warning) => warning.textContent), words);
  }

  await open(shipped("wilson", "mine.wasm"));
  await skipToEnd(page);
  const rows = shell("mazehost --size 21x15 --seed 1 --mask none --algo wilson").split("\n\n")[0].split("\n");
  assert.deepEqual(await page.$eval("canvas", rowsOn, rows), rows);

  await open(writeFile("oval.svg", '<svg viewBox="0 0 13 9"><ellipse cx="6.5" cy="4.5" rx="6.5" ry="4.5"/></svg>'));
  assert.equal(await page.$eval("#warning", (warning) => warning.textContent), "");
  const saved = await page.evaluate(() => new Promise((done) => {
    HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = (blob) => void done(blob.text());
    document.querySelector("[data-format=hex]").click();
  }));
  assert.equal(saved, shell("mazehost --size 21x15 --seed 1 --algo wilson --outline oval.svg"));
  assert.deepEqual(errors, []);
});

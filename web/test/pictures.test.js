// Pictures from the visitor's files, as an outline or for a plugin's option.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { assertMaze, dragAndRelease, drop, pick, sharingNotice, writeFile } from "./files.js";
import { addressOf, assertInSight, choose, field, folder, follow, fragmentOf, phone, settled, shell, visit } from "./support.js";

const svgOf = (shapes) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 20">${shapes}</svg>`;
const FISH = svgOf('<ellipse cx="12" cy="10" rx="11" ry="7" fill="#246"/><path d="M20 10l9-8v16z"/>');
const KITE = svgOf('<path d="M15 0l12 7-12 13L3 7z"/>');

/** The fish as the browser writes it in a format. */
async function fishAs(page, type) {
  const url = await page.evaluate(async ([svg, format]) => {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    const pen = Object.assign(document.createElement("canvas"), { width: 300, height: 200 }).getContext("2d");
    pen.fillStyle = "#fed";
    pen.fillRect(0, 0, 300, 200);
    pen.drawImage(image, 0, 0, 300, 200);
    return pen.canvas.toDataURL(`image/${format}`);
  }, [FISH, type]);
  assert(url.startsWith(`data:image/${type};`));
  return Buffer.from(url.split(",")[1], "base64");
}

/** A BMP of a dark triangle, which no browser writes. */
function triangleBmp(side) {
  const header = Buffer.alloc(54);
  header.write("BM");
  for (const [at, value] of [[2, 54 + 3 * side * side], [10, 54], [14, 40], [18, side], [22, side], [26, 1 + (24 << 16)]]) header.writeUInt32LE(value, at);
  const shade = (_, at) => (Math.floor(at / 3) % side + at / 3 / side < side ? 0 : 255);
  return Buffer.concat([header, Uint8Array.from({ length: 3 * side * side }, shade)]);
}

test("a picture of each kind gives the outline that the program makes of it", async () => {
  await visit("live.html#seed=1", {}, async (page) => {
    shell("mazehost --size 3x2 --seed 1 --mask none --cell-size 24 --wall-width 12 -o walls.gif");
    const names = [
      writeFile("fish.svg", FISH),
      writeFile("My  <b>fish.PNG", await fishAs(page, "png")),
      writeFile("fish.jpg", await fishAs(page, "jpeg")),
      writeFile("fish.webp", await fishAs(page, "webp")),
      writeFile("triangle.bmp", triangleBmp(40)),
      writeFile("cross.txt", ".#.\n###\n.#.\n"),
      "walls.gif",
    ];
    for (const name of names) {
      await drop(page, name);
      assert.equal(await field(page, "outline").inputValue(), name);
      await assertMaze(page, `--outline '${name}'`);
    }
    await drop(page, writeFile("heart", KITE));
    await assertMaze(page, "--outline ./heart");
    await field(page, "outline").selectOption("fish.svg");
    await field(page, "grid").selectOption("hexagon");
    await assertMaze(page, "--outline fish.svg --grid hexagon");
    assert.match(await page.textContent("#command"), /--outline fish.svg/);
  });
});

test("a picture goes to the algorithm's option, unless it is meant for the outline", async () => {
  await visit("live.html#seed=1&algo=picture", {}, async (page) => {
    await drop(page, writeFile("fish.svg", FISH));
    await assertMaze(page, "--algo picture --opt picture=fish.svg");
    await pick(page, '.pick[data-key="options.picture.picture"]', writeFile("kite.svg", KITE));
    await assertMaze(page, "--algo picture --opt picture=kite.svg");
    await drop(page, "fish.svg", "[name=outline]");
    assert.deepEqual(await addressOf(page), { seed: "1", algo: "picture", "options.picture.picture": "kite.svg", outline: "fish.svg" });
    await choose(page, "algo", "prim");
    assert.equal(await page.locator(".pick:visible").count(), 1);
    await pick(page, ".pick[data-key=outline]", "kite.svg");
    await assertMaze(page, "--algo prim --outline kite.svg");
  });
});

test("a picture replaces one of its name, in the maze that is shown and in the one that is saved", async () => {
  await visit("live.html#seed=1", {}, async (page) => {
    for (const svg of [FISH, KITE]) {
      await pick(page, "#open", writeFile("shape.svg", svg));
      await assertMaze(page, "--outline shape.svg");
      assert.equal(shell(`${await page.textContent("#command")} --format json`), shell("mazehost --seed 1 --outline shape.svg --format json"));
    }
    assert.equal(await page.locator("[name=outline] optgroup option").count(), 1);
  });
});

test("a file that is no picture, or too large a one, is a message and changes nothing", async () => {
  await visit("live.html#seed=1", phone(360), async (page) => {
    const png = await fishAs(page, "png");
    const vast = Buffer.from(png);
    for (const at of [16, 20]) vast.writeUInt32BE(30_000, at);
    vast.writeUInt32BE(crc32(vast.subarray(12, 29)), 29);
    truncateSync(join(folder, writeFile("huge.png", png)), 300 << 20);
    mkdirSync(join(folder, "album"));
    await drop(page, writeFile("fish.png", png));
    const address = await fragmentOf(page);
    for (const [name, words] of [
      [writeFile("cut/fish.png", png.subarray(0, 200)), /damaged or cut short/],
      [writeFile("cut.jpg", (await fishAs(page, "jpeg")).subarray(0, -900)), /damaged or cut short/],
      [writeFile("empty.png", ""), /It is empty/],
      [writeFile("noise.png", Buffer.alloc(99)), /neither a text grid nor a PNG/],
      [writeFile("blank.svg", svgOf('<rect width="100%" height="100%" fill="#eee"/>')), /No part of it is dark/],
      [writeFile("vast.png", vast), /64 megapixels/],
      ["huge.png", /256 MiB/],
      ["album", /a folder/],
      [writeFile("libmine.so", readFileSync(process.env.FAULTY_PLUGIN)), /only \.wasm plugins/],
    ]) {
      await drop(page, name);
      const said = await page.textContent("#unopened p");
      assert(said.startsWith(`“${name.split("/").at(-1)}” was not opened. `), said);
      assert.match(said, words);
      await assertInSight(page, "#unopened");
      assert.equal(await fragmentOf(page), address);
    }
    await page.getByRole("button", { name: "Close" }).click();
    assert.equal(await page.textContent("#unopened"), "");
    await assertMaze(page, "--outline fish.png");
  });
});

test("Back keeps a picture, Share says that a link can't, and a reloaded page asks for it", async () => {
  await visit("live.html#seed=1&algo=prim", {}, async (page) => {
    await drop(page, writeFile("fish.svg", FISH));
    await drop(page, writeFile("kite.svg", KITE));
    await page.goBack();
    await settled(page);
    await assertMaze(page, "--algo prim --outline fish.svg");
    assert.match(await sharingNotice(page), /A link can't carry a file, so send “fish.svg” too$/);

    await page.reload();
    await settled(page);
    assert.match(await page.textContent("label:has([name=outline]) + .complaint p"), /needs the picture “fish.svg”, and a link can't carry a file/);
    assert.equal(await field(page, "outline").inputValue(), "fish.svg");
    await drop(page, "fish.svg");
    assert.equal(await page.textContent("#warning"), "");
    await assertMaze(page, "--algo prim --outline fish.svg");

    await follow(page, "seed=1&options.picture.picture=fish.svg");
    assert.doesNotMatch(await sharingNotice(page), /carry/);
  });
});

test("a recorded page takes no file, and is not left for one", async () => {
  shell("mazehost web --seed 1 --count 1 -o recorded.html");
  await visit("recorded.html", {}, async (page) => {
    assert(!await page.isVisible("#open"));
    await page.evaluate(() => addEventListener("drop", (event) => (window.wasKept = event.defaultPrevented)));
    await dragAndRelease(page, writeFile("fish.svg", FISH), "h1");
    await page.locator("#notice", { hasText: "opens no file" }).waitFor();
    assert(await page.evaluate(() => window.wasKept));
  });
});

// A visitor who doesn't press Enter, and doesn't wait.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PHONE, addressOf, choose, downloaded, field, folder, settled, shell, typeOver, visit } from "./support.js";

const HEXAGONS = "live.html#grid=hexagon&width=30&height=20&seed=7";
const HI = "mazehost --grid hexagon --size 30x20 --seed 7 --mask text:Hi";

async function bytesOf(download) {
  return readFileSync(await (await download).path());
}

/** Keeps every request from the engine until the page calls `window.release`, as a slow device would. */
function holdEngine(page) {
  return page.evaluate(() => {
    const send = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function hold(message) {
      held.push(() => send.call(this, message));
    };
    window.release = () => {
      Worker.prototype.postMessage = send;
      held.forEach((act) => act());
    };
  });
}

test("Save takes what was typed without Enter, by mouse, by touch, and where the field keeps the focus", async () => {
  shell(`${HI} --paper a4 -o hi.pdf -o hi.json`);
  const presses = [
    [{}, (button) => button.click({ delay: 150 })],
    [PHONE, (button) => button.tap()],
    // Safari gives a button no focus.
    [PHONE, (button) => button.dispatchEvent("click")],
  ];
  for (const [device, press] of presses) {
    for (const format of ["json", "pdf"]) {
      await visit(HEXAGONS, { ...device, locale: "en-GB" }, async (page) => {
        await typeOver(page, "mask", "Hi");
        const download = page.waitForEvent("download");
        await press(page.locator(`[data-format=${format}]`));
        assert((await bytesOf(download)).equals(readFileSync(join(folder, `hi.${format}`))), format);
      });
    }
  }
});

test("Save waits for the maze that is being made, even if another is chosen meanwhile", async () => {
  for (const movesOn of [false, true]) {
    await visit(HEXAGONS, {}, async (page) => {
      await holdEngine(page);
      await typeOver(page, "mask", "Hi\n");
      const download = page.waitForEvent("download");
      await page.click("[data-format=json]");
      if (movesOn) await page.click("#new");
      await page.evaluate(() => window.release());
      assert.equal(String(await bytesOf(download)), shell(`${HI} --format json`));
    });
  }
});

test("Save of a maze that can't be made saves nothing, and shows why", async () => {
  await visit(HEXAGONS, PHONE, async (page) => {
    page.on("download", () => assert.fail("an old maze was saved"));
    await typeOver(page, "mask", "Alexandra");
    await page.locator("[data-format=json]").dispatchEvent("click");
    await page.getByText("Nothing was saved").waitFor();
    assert.match(await page.textContent(".complaint"), /^The mask text is too large/);
  });
  await visit("live.html#seed=1", {}, async (page) => {
    await holdEngine(page);
    await field(page, "grid").selectOption("circle");
    await page.click("[data-format=hex]");
    await page.evaluate(() => window.release());
    assert.match(await page.textContent("#saving .complaint"), /hex file holds only the square grid/);
    assert.equal(String(await downloaded(page, "Take JSON instead")), shell("mazehost --grid circle --seed 1 --format json"));
  });
});

test("Copy command, New maze and a change of algorithm take what was typed too", async () => {
  await visit(HEXAGONS, { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await typeOver(page, "mask", "Hi");
    await page.dispatchEvent("#copy", "click");
    await page.getByText("Command copied").waitFor();
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /--mask text:Hi/);
    for (const [control, width] of [["#new", "31"], ["#algo [value=prim]", "32"]]) {
      await typeOver(page, "width", width);
      await page.locator(control).evaluate((button) => button.click());
      await settled(page);
      assert.match(await page.textContent("#command"), new RegExp(`${width}x20`));
    }
  });
});

test("a theme that is chosen just after a drag keeps the step at which the drag ended", async () => {
  await visit("live.html#seed=1", {}, async (page) => {
    await page.evaluate(() => {
      const timeline = document.getElementById("timeline");
      for (const place of [100, 200, 300]) {
        timeline.value = place;
        timeline.dispatchEvent(new Event("input"));
      }
      document.querySelector("#theme [value=virus]").click();
    });
    await settled(page);
    const [, step] = (await page.textContent("#count")).match(/step (\d+)/);
    assert(Number(step) > 300);
    assert.deepEqual(await addressOf(page), { seed: "1", theme: "virus", step });
  });
});

test("in Play, a maze that arrives leaves the keys to the field that is being typed in", async () => {
  await visit("live.html#mode=play&seed=1", {}, async (page) => {
    await typeOver(page, "width", "26");
    await field(page, "height").click({ position: { x: 8, y: 8 } });
    await page.keyboard.type("2");
    await settled(page);
    await page.keyboard.type("6");
    assert.deepEqual([await field(page, "height").inputValue(), await page.textContent("#moves")], ["26", "0"]);

    // The second Enter changes nothing, and must hand the keys over all the same.
    for (const moves of ["1", "2"]) {
      await field(page, "height").press("Enter");
      await settled(page);
      await page.keyboard.press("ArrowUp");
      await page.keyboard.press(moves === "1" ? "ArrowRight" : "ArrowLeft");
      await settled(page);
      assert.deepEqual([await field(page, "height").inputValue(), await page.textContent("#moves")], ["26", moves]);
    }
  });
});

test("a typed size outlasts a change of grid or outline", async () => {
  await visit("live.html#seed=1", {}, async (page) => {
    await typeOver(page, "width", "30");
    await typeOver(page, "height", "28");
    for (const [name, choice] of [["grid", "circle"], ["grid", "hexagon"], ["outline", "heart"]]) await field(page, name).selectOption(choice);
    await settled(page);
    assert.match(await page.textContent("#command"), /--size 30x28/);
    assert.equal(await field(page, "width").inputValue(), "30");
  });
});

test("an arrow steps an empty field from the number that it shows, and stops at the least", async () => {
  await visit("live.html#seed=1&grid=weave", {}, async (page) => {
    await field(page, "width").press("ArrowUp");
    await field(page, "height").press("ArrowDown");
    await field(page, "crossings").press("ArrowUp");
    await field(page, "loops").press("ArrowDown");
    await field(page, "width").press("ArrowUp");
    assert.deepEqual(await addressOf(page), { seed: "1", grid: "weave", width: "23", height: "14", crossings: "0.2", loops: "0" });
  });
  await visit("live.html#seed=1", {}, async (page) => {
    const { width } = await field(page, "width").boundingBox();
    await field(page, "width").click({ position: { x: width - 12, y: 9 } });
    await typeOver(page, "height", "1\n");
    await settled(page);
    assert.match(await page.textContent("#command"), /--size 25x1 /);
  });
});

test("a link that is refused still steps from the usual size, and saves what mends it", async () => {
  await visit("live.html#seed=1&algo=eller&grid=circle", {}, async (page) => {
    await field(page, "rings").press("ArrowUp");
    assert.equal(await field(page, "rings").inputValue(), "11");
  });
  await visit("live.html#seed=1&width=0", {}, async (page) => {
    await field(page, "height").press("ArrowUp");
    await settled(page);
    await typeOver(page, "width", "20");
    assert.equal(String(await downloaded(page, "Save hex")), shell("mazehost --size 20x17 --seed 1"));
  });
});

test("an arrow that is held down adds one entry to the history, beside that of its first press", async () => {
  await visit("live.html#seed=1", {}, async (page) => {
    const before = await page.evaluate(() => history.length);
    await field(page, "width").focus();
    for (let count = 0; count < 10; count++) await page.keyboard.down("ArrowUp");
    await page.keyboard.up("ArrowUp");
    assert.deepEqual([(await addressOf(page)).width, await page.evaluate(() => history.length)], ["34", before + 2]);
  });
});

test("a press on Pause or on the timeline holds for the maze that was typed just before", async () => {
  for (const [control, step] of [["#toggle", /^0$/], ["#timeline", /^\d{3}$/]]) {
    await visit("live.html#seed=1", { reducedMotion: "no-preference" }, async (page) => {
      await page.getByLabel("Speed").fill("-6");
      await typeOver(page, "mask", "Hi");
      await page.click(control);
      await settled(page);
      assert.equal(await page.getAttribute("#toggle", "aria-label"), "Play");
      await page.waitForFunction(() => /mask=Hi&step/.test(location.hash));
      assert.match((await addressOf(page)).step, step);
    });
  }
});

test("a size that is no number is refused, and stays in its field to be mended", async () => {
  for (const ending of ["Enter", "Tab"]) {
    await visit("live.html#seed=1", {}, async (page) => {
      await typeOver(page, "width", "3-4");
      await page.keyboard.press(ending);
      await page.locator(".complaint", { hasText: "Width needs a whole number" }).waitFor();
      assert.equal(await page.locator("canvas").count(), 0);
      await field(page, "width").focus();
      for (const key of ["End", "ArrowLeft", "Backspace", "Enter"]) await page.keyboard.press(key);
      await settled(page);
      assert.match(await page.textContent("#command"), /--size 34x16/);
    });
  }
});

test("in Play, a maze that is too large to play shows neither its answer nor its shading", async () => {
  await visit("live.html#seed=1&width=210&height=200&heat=true", {}, async (page) => {
    await page.evaluate(() => {
      const link = URL.createObjectURL;
      URL.createObjectURL = (blob) => link((window.picture = blob));
    });
    await choose(page, "mode", "Play");
    await page.locator("#still img").waitFor();
    const shown = await page.evaluate(async () => [...new Uint8Array(await window.picture.arrayBuffer())]);
    shell("mazehost --size 210x200 --seed 1 --solution=false -o puzzle.png");
    assert(Buffer.from(shown).equals(readFileSync(join(folder, "puzzle.png"))));
  });
});

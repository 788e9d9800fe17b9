// Projectors, small phones and the dark themes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { allAlgorithms, assertInSight, follow, phone, settled, shell, visit } from "./support.js";

const ALGORITHMS = allAlgorithms().map(({ name }) => name);

/** In the page: the text of each of these elements that is cut off, or sticks out of the stage's card. */
function cutOff(elements) {
  const card = document.getElementById("theatre").getBoundingClientRect();
  const isCut = (element) => {
    const { left, right, bottom } = element.getBoundingClientRect();
    const overflows = element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 1;
    return overflows || left < card.left || right > card.right || bottom > card.bottom;
  };
  return elements.filter(isCut).map((element) => element.textContent);
}

test("on a projector the timeline is wide, and its labels lie apart", async () => {
  await visit("live.html#seed=1&solver=dead-end-fill&step=800", {}, async (page) => {
    for (let width = 900; width <= 1300; width += 20) {
      await page.setViewportSize({ width, height: 700 });
      await settled(page);
      assert((await page.locator("#timeline").boundingBox()).width >= 250, `${width}`);
      assert.deepEqual(await page.locator("#phase, #count, .bar .caption").filter({ visible: true }).evaluateAll(cutOff), [], `${width}`);
    }
  });
});

test("no caption moves the maze, or is cut off", async () => {
  for (const device of [phone(320), { viewport: { width: 920, height: 700 } }, {}]) {
    await visit("live.html#seed=1", device, async (page) => {
      for (const algo of ALGORITHMS) {
        await follow(page, `seed=1&size=9x7&algo=${algo}&step=0${algo === "labyrinth" ? "&mask=" : ""}`);
        const seen = await page.evaluate(async () => {
          const [caption, timeline] = ["caption", "timeline"].map((id) => document.getElementById(id));
          const places = new Set();
          const tooLong = new Set();
          for (let place = 0; place <= 1000; place += 125) {
            timeline.value = place;
            timeline.dispatchEvent(new Event("input"));
            await new Promise(requestAnimationFrame);
            places.add(JSON.stringify(["stage", "timeline"].map((id) => document.getElementById(id).getBoundingClientRect())));
            if (caption.scrollHeight > caption.clientHeight + 1) tooLong.add(caption.textContent);
          }
          return { places: places.size, tooLong: [...tooLong] };
        });
        assert.deepEqual(seen, { places: 1, tooLong: [] }, algo);
      }
    });
  }
});

test("on a small phone every figure of a race shows", async () => {
  const racers = ["recursive-division", "aldous-broder", "binary-tree", "sidewinder"].map((name) => `race=${name}`).join("&");
  for (const width of [320, 390]) {
    await visit(`live.html#seed=1&size=100x100&mode=race&${racers}`, phone(width, 640), async (page) => {
      assert.match(await page.textContent("#lanes"), /Tied 2nd, 9,981 steps/);
      assert.deepEqual(await page.locator("figcaption, figcaption *, #standings :is(td, th), #toggle").evaluateAll(cutOff), []);
    });
  }
});

test("a notice keeps clear of the pad, and speaks of the pad to one who taps", async () => {
  shell("mazehost --grid hexagon --size 4x3 --mask none --loops 1 --seed 1 --entry 1,1 -o fork.html");
  for (const device of [phone(360, 640), phone(740, 360)]) {
    await visit("fork.html#mode=play", device, async (page) => {
      await page.getByRole("button", { name: "Up", exact: true }).tap();
      assert.equal(await page.textContent("#notice"), "Two passages lead that way: choose with a slanting arrow");
      const [notice, pad] = [await page.locator("#notice").boundingBox(), await page.locator("#pad").boundingBox()];
      assert(notice.y + notice.height <= pad.y);
    });
  }
});

test("a linked algorithm's chip is in sight on a phone", async () => {
  await visit("live.html#seed=1&algo=sidewinder", phone(360), async (page) => {
    await assertInSight(page, "#algo label:has(:checked)");
    await follow(page, "seed=1&mode=race&race=scenic&race=sidewinder");
    await assertInSight(page, "#race label:has([value=scenic])");
  });
});

test("in every theme the walls stand out from each colour that the floors take", async () => {
  await visit("live.html#seed=1", {}, async (page) => {
    for (const theme of ["classic", "biohazard", "virus"]) {
      for (const [algo, meaning] of [["kruskal", "Separate regions"], ["prim", "Frontier"], ["blobby", "The two blobs"]]) {
        await follow(page, `seed=1&size=9x7&mask=&algo=${algo}&step=30&theme=${theme}`);
        const swatch = await page.locator("#legend li", { hasText: meaning }).evaluate((item) => item.style.getPropertyValue("--swatch"));
        const wall = await page.locator("canvas").evaluate((canvas) => {
          const [left, top, cell] = canvas.dataset.grid.split(",").map(Number);
          const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
          copy.drawImage(canvas, 0, 0);
          return [...copy.getImageData(left + 4 * cell, top, 1, 1).data];
        });
        for (const colour of swatch.match(/(?<=#)\w{6}/g)) {
          const [dark, light] = [wall, [...Buffer.from(colour, "hex")]].map(luminance).sort((a, b) => a - b);
          assert((light + 0.05) / (dark + 0.05) >= 3, `${theme} ${algo} #${colour}`);
        }
      }
    }
  });
});

/** As the Web Content Accessibility Guidelines define it. */
function luminance(channels) {
  const [red, green, blue] = channels.map((byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

// The address, Back and Share, also with the limits of Safari.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, assertWalls, choose, field, fragmentOf, pixels, settled, shell, typeOver, visit } from "./support.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

shell("mazehost web --seed 1 -o index.html");

/** Goes through the history, and waits until the page has followed. */
async function go(page, steps) {
  await page.evaluate((delta) => new Promise((done) => {
    addEventListener("hashchange", () => done(), { once: true });
    history.go(delta);
  }), steps);
  await settled(page);
}

/** In the page: takes away what Safari lacks before 17.2, and refuses changes of the address as it does. */
function actAsSafari() {
  delete CanvasRenderingContext2D.prototype.reset;
  window.changes = [];
  for (const name of ["pushState", "replaceState"]) {
    const change = History.prototype[name];
    History.prototype[name] = function limited(...given) {
      window.changes.push(performance.now());
      const recent = window.changes.filter((time) => time > performance.now() - 30_000);
      if (recent.length > 100 || window.isRefusing) throw new DOMException("Too many changes", "SecurityError");
      change.apply(this, given);
    };
  }
}

test("Back returns to the maze before, at its step, past looks, steps and settings that failed", async () => {
  for (const name of ["live.html", "index.html"]) {
    await visit(`${name}#seed=1&algo=prim&step=20`, {}, async (page) => {
      await page.keyboard.type("...");
      const before = await pixels(page);
      await page.keyboard.type(",.");
      if (name === "live.html") await typeOver(page, "width", "0\n");
      if (name === "live.html") await page.getByRole("button", { name: "Reset Width" }).click();
      else await page.click("#new");
      await settled(page);
      await choose(page, "theme", "Virus");
      await page.keyboard.type(",,");
      await go(page, -1);
      assert.equal(await pixels(page), before);
      assert.equal((await addressOf(page)).step, "23");
      await go(page, 1);
      assert.equal(await page.inputValue("#theme :checked"), "virus");
    });
  }
});

test("Back undoes New maze, and drops what was being typed", async () => {
  await visit("live.html", {}, async (page) => {
    const command = await page.textContent("#command");
    await page.click("#new");
    await typeOver(page, "mask", "Hi");
    await go(page, -1);
    assert.deepEqual([await page.textContent("#command"), await field(page, "mask").inputValue()], [command, "42"]);
  });
});

test("Share has the latest step and what was typed, by the system's own way, the clipboard or by hand", async () => {
  const offer = () => (navigator.share = async ({ url }) => void (window.shared = url));
  await visit("live.html#seed=1&step=5", { beforePage: offer }, async (page) => {
    await page.keyboard.type("...");
    await page.dispatchEvent("#share", "click");
    assert.match(await page.evaluate(() => window.shared), /live\.html#seed=1&step=8$/);
  });
  await visit("live.html#seed=1&mode=race", CLIPBOARD, async (page) => {
    await typeOver(page, "mask", "Hi");
    await page.dispatchEvent("#share", "click");
    await page.getByText("Link copied").waitFor();
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /live\.html#mode=race&seed=1&mask=Hi$/);
  });
  await visit("index.html#algo=prim", { beforePage: () => delete Navigator.prototype.clipboard }, async (page) => {
    const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.defaultValue()));
    await page.getByRole("button", { name: "Share" }).click();
    assert.match(await asked, /index\.html#algo=prim$/);
  });
});

test("without a canvas's reset, both pages draw, and each frame replaces the one before", async () => {
  for (const name of ["live.html", "index.html"]) {
    await visit(`${name}#seed=1&step=0`, { beforePage: actAsSafari }, async (page) => {
      const start = await pixels(page);
      await page.getByLabel("Timeline").fill("1000");
      await settled(page);
      await assertWalls(page, shell("mazehost --size 24x16 --seed 1"));
      await page.getByLabel("Timeline").fill("0");
      assert.equal(await pixels(page), start);
    });
  }
});

test("quick steps and choices keep within Safari's limit, and the address catches up", async () => {
  await visit("index.html#step=0", { beforePage: actAsSafari }, async (page) => {
    await page.evaluate(() => {
      // Each step comes after the rest that lets the address follow, and so asks for a change of its own.
      const wait = window.setTimeout;
      let timers = [];
      window.setTimeout = (act, delay) => (delay < 200 ? timers.push(act) : wait(act, delay));
      for (let count = 0; count < 150; count++) {
        document.getElementById("forward").click();
        document.querySelectorAll("#theme input")[count % 2].click();
        document.getElementById("forward").click();
        timers.forEach((act) => act());
        timers = [];
      }
      window.setTimeout = wait;
    });
    await page.getByText(/^step 300 of/).waitFor();
    await page.waitForFunction(() => location.hash === "#theme=biohazard&step=300");
    assert(await page.evaluate(() => window.changes.length) < 50);
  });
});

test("the page goes on while the browser refuses to change its address", async () => {
  await visit("live.html#seed=1&step=0", { beforePage: actAsSafari }, async (page) => {
    await page.evaluate(() => (window.isRefusing = true));
    await choose(page, "algo", "prim");
    await page.keyboard.type(",,");
    await settled(page);
    assert.deepEqual([await page.textContent("#name"), await fragmentOf(page)], ["prim", "seed=1&step=0"]);
    await page.evaluate(() => (window.isRefusing = false));
    await page.waitForFunction(() => /algo=prim&step=\d+$/.test(location.hash));
  });
});

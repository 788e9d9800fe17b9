// Makes pages with the real program, and opens them in a real browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

assert(process.env.SITE && process.env.CHROMIUM && process.env.FIREFOX, "run `make test-web`, with chromium and firefox-esr installed");

export const folder = mkdtempSync(join(tmpdir(), "mazehost-page-"));
copyFileSync(process.env.SITE, join(folder, "live.html"));

let browser;
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

export const PHONE = { viewport: { width: 360, height: 740 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export function shell(script) {
  const env = { ...process.env, PATH: dirname(process.env.MAZEHOST) + delimiter + process.env.PATH };
  return execFileSync("sh", ["-ec", script], { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
}

/** What the program says of each of its algorithms. */
export function allAlgorithms() {
  const plugins = shell("mazehost algos --json").trim().split("\n").map((line) => JSON.parse(line));
  return plugins.filter(({ kind }) => kind === "generator");
}

/**
 * Lets `use` drive a page, which must log nothing and ask for nothing but itself. The options are those of a
 * browser's context, `beforePage`, which runs in the page before its own script does, and `logged`, a list that
 * takes what the page is meant to log.
 */
export async function visit(address, { beforePage, logged, ...options }, use) {
  browser ??= await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
  });
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce", ...options });
  if (beforePage) await context.addInitScript(beforePage);
  const page = await context.newPage();
  const [name, fragment = ""] = address.split("#");
  const url = pathToFileURL(join(folder, name)).href;
  const noise = [];
  page.on("console", (message) => (logged ?? noise).push(message.text()));
  page.on("pageerror", (error) => noise.push(error.stack));
  page.on("request", (request) => request.url().split("#")[0] === url || /^(blob|data):/.test(request.url()) || noise.push(request.url()));
  try {
    await page.goto(`${url}#${fragment}`);
    await settled(page);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(noise, []);
  }
}

export async function settled(page) {
  await page.waitForSelector('main[aria-busy="false"]');
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

export async function choose(page, group, label) {
  await page.locator(`#${group}`).getByText(label, { exact: true }).click();
  await settled(page);
}

export async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("button", { name: button }).click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

export async function downloaded(page, button) {
  return (await download(page, button)).bytes;
}

/** Asks the page, as `page.url()` learns of a change only some time later. */
export function fragmentOf(page) {
  return page.evaluate(() => location.hash.slice(1));
}

export async function addressOf(page) {
  return Object.fromEntries(new URLSearchParams(await fragmentOf(page)));
}

export function field(page, name) {
  return page.locator(`#recipe [name="${name}"]`);
}

/** Types over what a field holds, key by key, and neither sends it nor waits. */
export async function typeOver(page, name, text) {
  await field(page, name).click({ position: { x: 8, y: 8 } });
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(text);
}

export function phone(width, height = 740) {
  return { ...PHONE, viewport: { width, height } };
}

export async function assertInSight(page, selector) {
  const { width, height } = page.viewportSize();
  const parts = await page.locator(`${selector}:visible`).all();
  assert(parts.length > 0, selector);
  for (const part of parts) {
    const box = await part.boundingBox();
    assert(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${selector} ${JSON.stringify(box)}`);
  }
}

/** Follows a link within the page. */
export async function follow(page, fragment) {
  await page.evaluate((hash) => new Promise((done) => {
    addEventListener("hashchange", done, { once: true });
    location.hash = hash;
  }).then(() => {}), fragment);
  await settled(page);
}

export async function pixels(page) {
  await settled(page);
  return page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
}

/** In the page: the hex rows that a canvas shows in the classic theme, as many and as long as `expected`. */
export function rowsOn(canvas, expected) {
  const [left, top, cell] = canvas.dataset.grid.split(",").map(Number);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const isWall = (x, y) => {
    const at = 4 * (Math.floor(top + y * cell) * canvas.width + Math.floor(left + x * cell));
    return ["36,48,74", "91,124,250"].includes(data.slice(at, at + 3).join());
  };
  const walls = (x, y) => isWall(x + 0.5, y) + 2 * isWall(x + 1, y + 0.5) + 4 * isWall(x + 0.5, y + 1) + 8 * isWall(x, y + 0.5);
  return expected.map((row, y) => [...row].map((_, x) => walls(x, y).toString(16).toUpperCase()).join(""));
}

export async function assertWalls(page, hex, lane = 0) {
  const rows = hex.split("\n\n")[0].split("\n");
  assert.deepEqual(await page.locator("canvas").nth(lane).evaluate(rowsOn, rows), rows);
}

/** The colours around a place, which is counted in corridors, with the most frequent first. */
export function coloursIn(page, place, within = 0.25) {
  return page.locator("canvas").evaluate((canvas, [x, y, share]) => {
    const [left, top, cell] = canvas.dataset.grid.split(",").map(Number);
    const reach = cell * share;
    // Chromium logs a warning if one canvas is read often, so this reads a copy.
    const copy = new OffscreenCanvas(2 * reach, 2 * reach).getContext("2d");
    copy.drawImage(canvas, Math.round(reach - left - x * cell), Math.round(reach - top - y * cell));
    const { data } = copy.getImageData(0, 0, copy.canvas.width, copy.canvas.height);
    const counts = new Map();
    for (let at = 0; at < data.length; at += 4) {
      const colour = `#${[...data.slice(at, at + 3)].map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
      counts.set(colour, (counts.get(colour) ?? 0) + 1);
    }
    return [...counts.keys()].sort((one, other) => counts.get(other) - counts.get(one));
  }, [...place, within]);
}

// Files for a live page to open, and the ways in which a visitor hands them over.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import loadWabt from "wabt";
import { downloaded, folder, settled, shell } from "./support.js";

assert(process.env.WASM_PLUGINS, "run `make test-web`, which builds the shipped plugins as .wasm files");

const wabt = await loadWabt();

/** Writes a file where the program finds it too, and returns its name. */
export function writeFile(name, content) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), content);
  return name;
}

/** Copies the `.wasm` of a shipped plugin to `name`, and returns that. */
export function shipped(algo, name) {
  return writeFile(name, readFileSync(join(process.env.WASM_PLUGINS, `${algo}.wasm`)));
}

export function assembled(text) {
  return wabt.parseWat("plugin.wat", text, { exceptions: true, gc: true, multi_memory: true, threads: true }).toBinary({}).buffer;
}

/** The code that sends a message, whose text is put at `at`. It goes with `data`. */
export function message(kind, at, text) {
  const bytes = Buffer.from(text, "latin1");
  return {
    send: `(call $send (i32.const ${kind}) (i32.const ${at}) (i32.const ${bytes.length}))`,
    data: `(data (i32.const ${at}) "${bytes.toString("hex").replace(/../g, "\\$&")}")`,
  };
}

/** The code that receives the job at 4096, and that which sends its cells back. */
export const RECEIVE = "(call $receive (i32.const 4096))";
export const SEND_CELLS = "(call $send (i32.const 6) (i32.add (i32.const 4096) (i32.load (i32.const 4128))) (i32.load (i32.const 4132)))";

/** A module with the exports of a plugin. Each part is in the text format, and `describe` runs after it has said what it is. */
export function plugin({ carve = "", describe = "", imports = "", more = "", pages = 2, isAddOn = false, words = "A test" }) {
  const declaration = message(3, 0, `\0\0${isAddOn ? "\x10" : "\0"}\0${"\0".repeat(12)}${words}\0${words}\0`);
  return assembled(`(module
    (import "mazehost_1" "receive" (func $receive (param i32)))
    (import "mazehost_1" "send" (func $send (param i32 i32 i32)))
    ${imports}
    (memory (export "memory") ${pages})
    ${declaration.data}
    (func $describe (export "mazehost_describe") ${declaration.send} ${describe})
    (func $carve (export "mazehost_carve") (param i32) ${carve})
    ${more})`);
}

/** Does `handOver`, and waits until the page has opened the files and shows the result. */
async function opening(page, handOver) {
  await page.evaluate(() => (document.getElementById("open").ariaBusy = null));
  await handOver();
  await page.waitForSelector('#open[aria-busy="false"]', { state: "attached" });
  await settled(page);
}

/** Drags files from the system, as a visitor would, and lets them go over `selector`. */
export async function dragAndRelease(page, names, selector = "#theatre") {
  await page.locator(selector).scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files: [names].flat().map((name) => join(folder, name)), dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devTools.send("Input.dispatchDragEvent", { type, x: x + width / 2, y: y + height / 2, data });
  }
}

export function drop(page, names, selector) {
  return opening(page, () => dragAndRelease(page, names, selector));
}

/** Presses a button with the keyboard, and chooses a file in the dialog that it opens. */
export function pick(page, button, name) {
  return opening(page, async () => {
    // After a click, the page lets no button keep the focus until a key is pressed.
    await page.keyboard.press("Tab");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.locator(button).press("Enter")]);
    await chooser.setFiles(join(folder, name));
  });
}

/** That the page saves the maze that the program makes with the seed 1. */
export async function assertMaze(page, flags) {
  assert.equal(String(await downloaded(page, "Save JSON")), shell(`mazehost --seed 1 ${flags} --format json`), flags);
}

/** What Share says, in a browser that has no sharing of its own. */
export async function sharingNotice(page) {
  await page.context().grantPermissions(["clipboard-write", "clipboard-read"]);
  await page.click("#share");
  return page.locator("#notice", { hasText: "Link copied" }).textContent();
}

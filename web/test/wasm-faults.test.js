// A bad `.wasm` is a message, and the page goes on.

import assert from "node:assert/strict";
import { test } from "node:test";
import { RECEIVE, SEND_CELLS, assembled, drop, message, plugin, shipped, writeFile } from "./files.js";
import { assertWalls, follow, fragmentOf, settled, shell, visit } from "./support.js";

const START = "live.html#seed=1&size=13x9&theme=classic";
const USUAL = shell("mazehost --seed 1 --size 13x9");
const FOR_EVER = "(loop (br 0))";
const PANIC = message(2, 1000, "it panicked at src/lib.rs:7:9: out of ideas");
const ITEM = message(11, 1000, `\x10\0\0\0${"\0".repeat(8)}gem\0\0`);
const PRINT_NOTHING = "(call $send (i32.const 1) (i32.const 0) (i32.const 0))";
/** It writes to all that it gets, and traps when it gets no more. */
const MEMORY_BOMB = `(loop
  (local.set 0 (memory.grow (i32.const 64)))
  (if (i32.lt_s (local.get 0) (i32.const 0)) (then unreachable))
  (memory.fill (i32.mul (local.get 0) (i32.const 65536)) (i32.const 1) (i32.const 4194304))
  (br 0))`;

/** Counts the workers that the page ends while a plugin is running in them. */
function countTimeouts() {
  const { terminate } = Worker.prototype;
  window.timeouts = 0;
  window.Worker = class extends Worker {
    constructor(script) {
      super(script);
      this.addEventListener("message", ({ data }) => (this.isCalling = Boolean(data.calling)));
    }

    terminate() {
      if (this.isCalling) window.timeouts++;
      terminate.call(this);
    }
  };
}

test("a file that is no plugin, or fails to describe itself, is not opened", async () => {
  await visit(START, {}, async (page) => {
    const [address, chips] = [await fragmentOf(page), await page.locator("#algo label").count()];
    for (const [content, words, name = "bad.wasm"] of [
      ["<html>", /It is not WebAssembly\.$/],
      ["", /It is empty/],
      [plugin({}).subarray(0, -5), /damaged or cut short/],
      [assembled("(module)"), /no mazehost plugin/],
      [plugin({ carve: "(i32.add)" }), /not WebAssembly that this browser can run/],
      [plugin({ imports: '(import "wasi_snapshot_preview1" "path_open" (func))' }), /asks for “wasi_snapshot_preview1.path_open”/],
      [plugin({ imports: '(import "page" "print" (func))' }), /asks for “page.print”/],
      [plugin({ describe: "unreachable" }), /“unreachable” instruction.*while loading/],
      [plugin({ describe: RECEIVE }), /there is no job/],
      [plugin({ describe: FOR_EVER }), /timed out, still running after 5 seconds/],
      [plugin({ more: "(func $first unreachable) (start $first)" }), /It trapped/],
      [plugin({ more: '(func (export "_initialize") (call $describe) unreachable)' }), /It trapped/],
      [plugin({ pages: 60_000 }), /more than the 128 MiB of memory/],
      [plugin({ more: "(memory 60000)" }), /several memories/],
      [plugin({ pages: "1 1 shared" }), /a shared one/],
      [plugin({ more: "(table 9000000 funcref)" }), /a table of more than 100000/],
      [plugin({ more: "(type (array (mut i32)))" }), /types other than plain functions/],
      [plugin({ more: "(tag)" }), /It uses exceptions/],
      [plugin({ isAddOn: true }), /can't name a plugin “a,b”; rename the file/, "a,b.wasm"],
      [plugin({}), /rename the file/, "twice.wasm.wasm"],
    ]) {
      await drop(page, writeFile(name, content));
      const said = await page.textContent("#unopened p");
      assert(said.startsWith(`“${name}” was not opened. `), said);
      assert.match(said, words);
    }
    assert.deepEqual([await fragmentOf(page), await page.locator("#algo label").count()], [address, chips]);

    await drop(page, [writeFile("bad.wasm", ""), shipped("dfs", "good.wasm")]);
    assert.match(await page.textContent("#unopened p"), /^“bad.wasm” was not opened/);
    assert.equal(await page.textContent("#name"), "good");
    await assertWalls(page, USUAL);
  });
});

test("a plugin that fails at a maze is named with the cause, and another is one press away", async () => {
  await visit(START, {}, async (page) => {
    for (const [parts, words] of [
      [{ carve: "unreachable" }, /failed: it trapped at an “unreachable”/],
      [{ carve: "(drop (i32.div_u (i32.const 1) (i32.const 0)))" }, /failed: it trapped: divide by zero/],
      [{ carve: "(drop (i32.load (i32.const -4)))" }, /reached outside its memory/],
      [{ carve: `${PANIC.send} unreachable`, more: PANIC.data }, /failed: it panicked at src\/lib.rs:7:9: out of ideas\.$/],
      [{ carve: "(call $carve (i32.const 0))" }, /overflowed its stack/],
      [{ carve: `${PRINT_NOTHING} (call $carve (i32.const 0))` }, /overflowed its stack|used up the browser's stack/],
      [{ carve: "(call $receive (i32.const -1))" }, /“receive” a bad pointer or length/],
      [{ carve: "(call $send (i32.const 6) (i32.const 8) (i32.const -1))" }, /“send” a bad pointer or length: 4294967295 bytes at 8/],
      [{ carve: `(try (do (call $receive (i32.const -1))) (catch_all)) ${RECEIVE}` }, /“receive” a bad pointer or length/],
      [{ carve: "(call $send (i32.const 6) (i32.const 0) (i32.const 3))" }, /it sent 3 bytes of cells/],
      [{ carve: "" }, /without sending its cells/],
      [{ carve: RECEIVE + SEND_CELLS }, /made a wrong maze: /],
      [{ carve: FOR_EVER }, /timed out, still running after 5 seconds/],
      [{ carve: MEMORY_BOMB }, /more than the 128 MiB of memory/],
      [{ carve: "(loop (br_if 0 (i32.ge_s (table.grow (ref.null func) (i32.const 999)) (i32.const 0)))) (drop (i32.div_u (i32.const 1) (i32.gt_u (table.size) (i32.const 100000))))", more: "(table 1 funcref)" }, /divide by zero/],
      [{ carve: `(loop ${ITEM.send} (br 0))`, more: ITEM.data }, /timed out|items need more memory/],
    ]) {
      await drop(page, writeFile("bad.wasm", plugin(parts)));
      const said = await page.textContent("#warning");
      assert.match(said, /^The plugin “bad” /);
      assert.match(said, words);
      await page.getByRole("button", { name: "Use dfs" }).click();
      await settled(page);
      await assertWalls(page, USUAL);
    }
  });
});

test("the limit on memory grows with the maze", async () => {
  await visit("live.html#seed=1&size=512x512", {}, async (page) => {
    await drop(page, writeFile("bomb.wasm", plugin({ carve: MEMORY_BOMB })));
    assert.match(await page.textContent("#warning"), /more than the 192 MiB of memory/);
  });
});

test("in a race each bad lane says why, and the others go on", async () => {
  await visit(`${START}&mode=race&race=dfs&race=prim`, {}, async (page) => {
    await drop(page, [writeFile("hangs.wasm", plugin({ carve: FOR_EVER })), writeFile("traps.wasm", plugin({ carve: "unreachable" }))]);
    await follow(page, "seed=1&size=13x9&theme=classic&mode=race&race=hangs&race=traps&race=dfs&race=prim");
    const [hangs, traps] = await page.locator("figure > p").allTextContents();
    assert.match(hangs, /“hangs” failed: it timed out/);
    assert.match(traps, /“traps” failed: it trapped/);
    await assertWalls(page, USUAL);
    assert.equal(await page.locator("#ranks tr").count(), 2);
  });
});

test("an add-on that hangs is waited for once in a race, and can be unticked", async () => {
  await visit(`${START}&mode=race`, {}, async (page) => {
    const start = performance.now();
    await drop(page, writeFile("hangs.wasm", plugin({ isAddOn: true, carve: FOR_EVER })));
    assert(performance.now() - start < 4 * 5000);
    assert.match(await page.textContent('label:has([name="add.hangs"]) + .complaint p'), /“hangs” failed: it timed out/);
    await page.getByRole("button", { name: "Untick Add hangs" }).click();
    await settled(page);
    await assertWalls(page, USUAL);
  });
});

test("a plugin that hangs while a remedy is sought is not tried again", async () => {
  const decline = message(7, 1000, "it dislikes 13");
  const carve = `${RECEIVE} (if (i32.eq (i32.load (i32.const 4104)) (i32.const 13)) (then ${decline.send})) ${FOR_EVER}`;
  await visit(START, { beforePage: countTimeouts }, async (page) => {
    await drop(page, writeFile("picky.wasm", plugin({ carve, more: decline.data })));
    assert.equal(await page.textContent("#warning"), "Picky declines this maze: it dislikes 13.");
    assert.deepEqual(await page.locator(".complaint button").allTextContents(), ["Use dfs"]);
    assert.equal(await page.evaluate(() => window.timeouts), 1);
  });
});

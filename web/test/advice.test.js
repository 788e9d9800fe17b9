// What the live page says of a maze that it can't make, and the buttons that mend it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { addressOf, assertInSight, downloaded, field, follow, phone, settled, shell, typeOver, visit } from "./support.js";

/** A link, the field that its complaint belongs to, and some of its words. */
const FAULTS = [
  ["algo=labyrinth&mask=42", "mask", /^Labyrinth declines this maze: .* dead end at 13,8\.$/],
  ["algo=labyrinth&grid=hexagon", "grid", /needs square cells\.$/],
  ["algo=labyrinth&outline=heart", "outline", /the outline leaves too many/],
  ["grid=circle&mask=Oliver", "mask", /^On the circle grid, this mask text needs a maze that is too large/],
  ["grid=floors&floors=9000", "floors", /too large even for a picture/],
  ["algo=eller&grid=circle", "grid", /needs square cells\.$/],
  ["algo=dungeon&options.dungeon.rooms=500", "options.dungeon.rooms", /only 21 of the 500 rooms\.$/],
  ["algo=dungeon&options.dungeon.min-size=1", "options.dungeon.min-size", /a whole number from 2 to 64/],
  ["algo=growing-tree&options.growing-tree.pick=x", "options.growing-tree.pick", /can't be “x”/],
  ["algo=micromouse&width=15&height=15", "width", /needs an even width and height/],
  ["algo=cave&loops=0.2", "loops", /^Cave makes a tile map/],
  ["algo=picture&width=5&height=5", "options.picture.picture", /too small to show the picture/],
  ["algo=picture&options.picture.picture=text:HI", "options.picture.picture", /^This page draws shapes and pictures, but no words/],
  ["algo=picture&options.picture.picture=cat.png", "options.picture.picture", /^This maze needs the picture “cat.png”/],
  ["outline=cat.png", "outline", /^This maze needs the picture “cat.png”/],
  ["outline=text:HI", "outline", /^This page draws shapes and pictures, but no words/],
  ["add=keys&options.keys.keys=99", "options.keys.keys", /a whole number from 1 to 16/],
  [`add=keys+letters&width=7&height=7&options.letters.spell=${"HELLO".repeat(8)}`, "add.letters", /^Letters declines .* 40 letters\.$/],
  ["width=0", "width", /^Width needs a whole number of 1 or more/],
  ["width=99999&height=99999", "width", /more cells than a maze can have/],
  ["grid=circle&rings=5000", "rings", /more cells than a maze can have/],
  ["loops=7", "loops", /^Loops needs a number from 0 to 1/],
  ["grid=floors&outline=heart", "outline", /^The outline needs a flat grid/],
  ["outline=heart&width=5&height=5", "outline", /too small to show the shape/],
  ["mask=&mask_invert=true", "mask", /^Maze inside needs a mask text/],
  ["mask=李", "mask", /no “李”/],
  ["mask=Alexandra&width=12&height=9", "mask", /^The mask text needs a maze of at least 55x9/],
  ["mask=Sofia&outline=heart", "mask", /runs past the outline/],
  ["mask=Mia&outline=ring", "mask", /runs past the outline/],
  ["width=3000000&height=1&mask=", "width", /too large even for a picture/],
];

test("each fault is told beside its field in the page's words, and each of its buttons mends it", async () => {
  await visit("live.html#seed=1", {}, async (page) => {
    for (const [link, name, words] of FAULTS) {
      for (let button = 0, buttons = 1; button < buttons; button++) {
        await follow(page, `seed=1&${link}`);
        const complaint = page.locator(`label:has([name="${name}"]) + .complaint`);
        assert.match(await complaint.locator("p").textContent(), words);
        assert.doesNotMatch(await page.locator("main").innerText(), /`|[a-z]_[a-z]|\bnone`|2\^/, link);
        buttons = await complaint.locator("button").count();
        assert(buttons > 0, link);
        await complaint.locator("button").nth(button).click();
        await settled(page);
        assert.deepEqual([await page.locator("canvas").count(), await page.locator(".complaint").count()], [1, 0], link);
      }
    }
  });
});

test("on a phone a complaint comes into sight, and after its remedy the maze does", async () => {
  await visit("live.html#seed=1&mask=42", phone(320, 568), async (page) => {
    await page.locator("#algo").getByText("labyrinth").tap();
    await page.locator(".complaint").waitFor();
    await assertInSight(page, ":is(.complaint, [name=mask])");
    await page.getByRole("button", { name: "Remove the mask text" }).tap();
    await settled(page);
    await assertInSight(page, "canvas");
    assert.equal(String(await downloaded(page, "Save hex")), shell("mazehost --size 24x16 --seed 1 --algo labyrinth --mask none"));
  });
});

test("a picture that is too large to save says so beside its button", async () => {
  await visit("live.html#seed=1&width=3000000&height=1&mask=", {}, async (page) => {
    await page.click("[data-format=png]");
    assert.equal(await page.textContent("#saving .complaint p"), "Nothing was saved, as this maze is too large for PNG.");
  });
});

test("a name gets a size that fits it where the size was left to the page, and only there", async () => {
  // Links rely on these sizes.
  const sizes = [
    ["mask=Hi", "--size 24x16"],
    ["mask=Alexandra", "--size 55x18"],
    ["mask=Alexandra&height=11", "--size 55x11"],
    ["mask=Alexandra&mask_invert=true", "--size 106x16"],
    ["mask=Alexandra&grid=hexagon", "--size 110x37"],
    ["mask=Alexandra&outline=heart", "--size 69x63"],
    ["mask=Emma&outline=heart", "--size 33x30"],
    ["mask=Emma&grid=circle", "--rings 78"],
  ];
  await visit("live.html#seed=1", {}, async (page) => {
    await typeOver(page, "mask", "Alexandra\n");
    await settled(page);
    assert.deepEqual([await field(page, "width").getAttribute("placeholder"), await addressOf(page)], ["55", { seed: "1", mask: "Alexandra" }]);
    for (const [link, size] of sizes) {
      await follow(page, `seed=1&${link}`);
      const command = await page.textContent("#command");
      assert(command.includes(`${size} `), command);
      assert.equal(await page.locator(".complaint").count(), 0);
      assert.equal(String(await downloaded(page, "Save JSON")), shell(`${command} --format json`));
    }
  });
});

test("an algorithm that declines a race leaves the other lanes running", async () => {
  await visit("live.html#seed=1&mask=42&mode=race&race=dfs&race=labyrinth&race=prim", {}, async (page) => {
    assert.match(await page.locator("figure").nth(1).textContent(), /^labyrinthDoes not startLabyrinth declines/);
    assert.deepEqual(await page.locator("#ranks th").allTextContents(), ["prim", "dfs"]);
    await follow(page, "seed=1&mask=42&mode=race&race=labyrinth&race=prim&step=9");
    assert.match(await page.textContent("#phase"), /Racing/);
    await page.getByRole("button", { name: "Remove the mask text" }).click();
    await settled(page);
    assert.equal(await page.locator("canvas").count(), 2);
  });
});

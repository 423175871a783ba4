import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { after, test } from "node:test";
import { FACE_TO_FACE, startArena, TOKEN, until } from "./support/arena.mjs";
import { launch, newPage, overhear, shows, skip } from "./support/browser.mjs";

const browser = skip ? undefined : await launch();
after(() => browser?.close());

async function open(context, url, faults = []) {
  const page = await newPage(browser, { width: 480, height: 300 });
  context.after(() => page.close());
  page.on("pageerror", (error) => faults.push(String(error)));
  await page.goto(url);
  return page;
}

async function enter(context, url, name = "Guest", faults = []) {
  const page = await open(context, url, faults);
  await page.fill("input", name);
  await page.getByRole("button", { name: "Play casual" }).click();
  await shows(page, "#health", "Health 100");
  return page;
}

/** The weapons that the docs define, by their pages' own code. */
function weaponsInTheDocs() {
  const [found, text] = [
    {},
    ["weapons", "combat"]
      .map((page) => readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), "utf8"))
      .join(""),
  ];
  for (const [definition] of text.matchAll(
    /^(const (steps|penetration|projectile|speed) = [^;]*;\n)?world\.addWeapon\([^;]*;/gm,
  ))
    new Function("world", definition)({
      addWeapon: (name, weapon) => Object.assign(found, { [name in found ? `${name} 2` : name]: weapon }),
    });
  return found;
}

/** Passes bytes on until it is cut, and then drops them without a word. Later connections are sound. */
async function startCable(context, url) {
  const sockets = new Set();
  const proxy = createServer((near) => {
    const far = connect(new URL(url).port, "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  context.after(() => {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    cut: () =>
      [...sockets].filter((socket) => socket.bytesRead + socket.bytesWritten > 0).map((socket) => socket.unpipe()),
  };
}

test("two pages join, and one shoots the other", { skip }, async (context) => {
  const [arena, pages, faults] = [await startArena(context, { spawns: FACE_TO_FACE }), [], []];
  for (const name of ["<b>Shooter</b>", "Target"]) pages.push(await enter(context, arena.url, name, faults));
  const [shooter, target] = pages;
  await shooter.keyboard.down("f");
  await shows(target, "#news", "<b>Shooter</b> #1 shot Target #2");
  await shows(shooter, "#score", /red [1-9]/);
  assert.deepEqual([faults, arena.lines({ msg: "standing" })], [[], []]);
});

test("every weapon in the docs can be swapped to, and hurts", { skip }, async (context) => {
  const [weapons, faults] = [weaponsInTheDocs(), []];
  for (const weapon of Object.values(weapons)) {
    // So that the target lives through them all.
    weapon.damage = 0.1;
    if (weapon.splash) weapon.splash.damage = 0.1;
  }
  const casual = { spawnProtectionMs: 0 };
  // Near enough for a sword, and far enough for a muzzle that is a metre long.
  const arena = await startArena(context, { spawns: { red: [[0, 0, 0.8]], blue: [[0, 0, -0.8]] }, weapons, casual });
  const [page, { room }] = [await open(context, arena.url, faults), await arena.guest({ name: "Target" })];
  const headers = { authorization: `Bearer ${TOKEN}` };
  const watched = async () => (await (await fetch(`${arena.url}/watch/${room.roomId}`, { headers })).json()).ticks;
  await page.getByRole("button", { name: "Play casual" }).click();
  await shows(page, "#health", "Health");
  assert.ok(Object.keys(weapons).length >= 7);
  for (const [slot, name] of Object.keys(weapons).entries()) {
    await page.keyboard.press(`${slot + 1}`);
    await shows(page, "#weapons", `[${slot + 1} ${name}]`);
    await page.keyboard.down("f");
    await until(`the ${name} hits`, async () =>
      (await watched()).some(({ events }) => events.some((event) => event.type === "hit" && event.weapon === name)),
    );
    await page.keyboard.up("f");
  }
  assert.deepEqual([faults, arena.lines({ msg: "signal" })], [[], []]);
});

test("rounds run out, and are reloaded", { skip }, async (context) => {
  const weapons = { pistol: { damage: 1, range: 9, cooldownMs: 100, magazine: 3, reloadMs: 1500 } };
  const page = await enter(context, (await startArena(context, { weapons })).url);
  await page.keyboard.press("f");
  await shows(page, "#weapons", "2 / 3");
  await page.keyboard.press("r");
  await shows(page, "#weapons", "reloading");
  await shows(page, "#weapons", "3 / 3]");
  await page.keyboard.down("f");
  await shows(page, "#weapons", "reloading");
});

test("when the server comes back with another game, an open page says so, and plays that game", {
  skip,
}, async (context) => {
  const first = await startArena(context, { weapon: { damage: 1, range: 150, cooldownMs: 50 } });
  const page = await enter(context, first.url);
  await first.cluster.stop();
  await shows(page, "#trouble", "The server has shut down. Trying to get back in");
  const weapons = { musket: { damage: 1, range: 150, cooldownMs: 600, magazine: 9, reloadMs: 9000 } };
  const second = await startArena(context, { weapons }, 1, Number(new URL(first.url).port));
  await shows(page, "#weapons", "[1 musket 9 / 9]");
  await page.keyboard.down("f");
  await shows(page, "#weapons", "4 / 9");
  assert.deepEqual([second.lines({ msg: "signal" }), await page.textContent("#trouble")], [[], ""]);
});

test("a connection that goes silent is reported, and the player gets their seat back", { skip }, async (context) => {
  const arena = await startArena(context, {
    weapon: { damage: 1, range: 9, cooldownMs: 100, magazine: 9, reloadMs: 9000 },
  });
  const cable = await startCable(context, arena.url);
  const page = await enter(context, cable.url);
  await page.keyboard.press("f");
  await shows(page, "#weapons", "8 / 9");
  const said = await overhear(page, "#trouble");
  cable.cut();
  await arena.logged({ msg: "reconnect" });
  await until("the trouble is over", async () => (await said()).at(-1) === "");
  await page.keyboard.down("f");
  await shows(page, "#weapons", /[1-7] \/ 9/);
  assert.match((await said())[0], /^The server has gone silent/);
  assert.equal(arena.lines({ msg: "join" }).length, 1);
});

test("the live view asks for the token, lists the rooms, and shows the standing that a player came with", {
  skip,
}, async (context) => {
  const arena = await startArena(context, {
    spawns: FACE_TO_FACE,
    weapon: { damage: 0.01, range: 150, cooldownMs: 150 },
  });
  for (const mode of ["casual", "ranked"]) await arena.guest({ mode });
  const cheat = await arena.bot("rapidFire", "casual");
  await arena.logged({ msg: "standing", standing: "banProposed" });
  // Further shots would push out the captures that the page lists, if it is slow to ask for them.
  cheat.ceaseFire();
  const page = await open(context, `${arena.url}/debugger/`);
  await page.setViewportSize({ width: 1100, height: 600 });
  await shows(page, "#source", "the token is needed");
  assert.equal(await page.locator("#shots button").count(), 0);
  await page.fill("#sign-in input", TOKEN);
  await page.keyboard.press("Enter");
  await page.locator("#review button", { hasText: `${cheat.name} #2 · ban proposed` }).click();
  await shows(page, "#player-page li", "They fired faster than their weapon can");
  await page.locator("#player-page li button").first().click();
  await shows(page, "#shooter-caption", cheat.name);
  for (const dialog of ["#kill-cam", "#player-page"]) await page.locator(dialog).getByText("Close").click();
  const ranked = page.locator("#rooms option", { hasText: "ranked · 1 playing" });
  await page.selectOption("#rooms", await ranked.getAttribute("value"));
  await shows(page, "#source", `Room ${await ranked.getAttribute("value")}, live`);
});

test("the debugger watches a live room and explains its shots, but only with the token", { skip }, async (context) => {
  const [arena, faults] = [await startArena(context, { spawns: FACE_TO_FACE, respawnMs: 0 }), []];
  await arena.guest();
  await arena.bot(undefined, "casual");
  const refused = await open(context, `${arena.url}/debugger/#token=wrong`);
  await shows(refused, "body", "the token is wrong");
  await refused.close();
  const page = await open(context, `${arena.url}/debugger/#token=${encodeURIComponent(TOKEN)}`, faults);
  await shows(page, "#shots button", "Bot 1 #2");
  await page.keyboard.press("k");
  // Of shots that reach the server in one tick, only some are captured.
  await page.locator("#shots button").evaluateAll((rows) => {
    for (const row of rows) if (!document.querySelector("#explanation .byline")) row.click();
  });
  await shows(page, "#explanation", /Bot 1 #2/);
  assert.deepEqual(faults, []);
});

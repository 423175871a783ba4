import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { example, promised } from "./support/readme.mjs";

const root = new URL("../../", import.meta.url);
const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
  .find(existsSync);
const skip = !executablePath && !process.env.CI && "it needs chromium on the PATH";

test("the README's example runs in a browser, with no bundler", { skip }, async (context) => {
  const page = `<link rel="icon" href="data:,"><script type="importmap">{ "imports": { "hitreg": "/pkg/js/index.js" } }</script>
    <script type="module">${example}; document.title = hitreg.simd ? "SIMD" : "scalar";</script>`;
  const server = createServer((request, response) => {
    const type = { ".js": "text/javascript", ".wasm": "application/octet-stream" }[extname(request.url)];
    response.writeHead(200, { "content-type": type ?? "text/html" });
    response.end(type ? readFileSync(new URL(`.${request.url}`, root)) : page);
  }).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-background-networking", "--disable-quic"],
  });
  context.after(() => browser.close());

  const tab = await browser.newPage();
  const printed = [];
  tab.on("console", (message) => printed.push(message.text()));
  tab.on("pageerror", (error) => printed.push(String(error)));
  await tab.goto(`http://127.0.0.1:${server.address().port}/`);
  await tab.waitForFunction(() => document.title === "SIMD");
  assert.deepEqual(printed, promised);
});

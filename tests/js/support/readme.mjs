import { readFileSync } from "node:fs";

/** The README's first example, and the lines that its comments say it prints. */
export const [, example] = readFileSync(new URL("../../../README.md", import.meta.url), "utf8").match(
  /```js\n(.*?)```/s,
);
export const promised = [...example.matchAll(/console\.log\(.*\/\/ (.*)/g)].map(([, line]) => line);

import { readdirSync, readFileSync } from "node:fs";
import * as runner from "./runner.mjs";

const folder = new URL("../../scenarios/", import.meta.url);
const read = (file) => readFileSync(new URL(file, folder), "utf8");

export const texts = {
  common: read("_common.json"),
  files: readdirSync(folder)
    .filter((file) => /^[a-z].*\.json$/.test(file))
    .map(read),
};
export const scenarios = texts.files.flatMap(runner.parse);
const common = runner.parse(texts.common);

export const { assertMatches } = runner;
export const setUp = (hitreg, scenario) => runner.setUp(hitreg, common, scenario);
export const play = (hitreg, scenario) => runner.play(hitreg, common, scenario);

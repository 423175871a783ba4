// Decides what is on show: the simulated match, a live room, or the files that were opened.

import { load } from "hitreg";
import { Controls } from "./controls.js";
import { byId, download, notify, progress } from "./dom.js";
import { fetchFiles, onFiles, readListing } from "./files.js";
import { type NamedLevel, Opening } from "./opening.js";
import { watchRooms } from "./panels/rooms.js";
import { showWhatIf } from "./panels/what-if.js";
import { PlaybackController } from "./playback-controller.js";
import { buildSettingsForm, readSettings, showSettings, writeChanges, writeServerSetting } from "./settings.js";
import { Captures } from "./sources/captures.js";
import { LiveMatch } from "./sources/live.js";
import { Recording } from "./sources/recording.js";
import { Room } from "./sources/room.js";
import type { Source } from "./sources/source.js";
import { messageOf, reporting, seconds } from "./wording.js";

const PLAYED_BY_HAND =
  "You have played in this match, so its address no longer gives the same one. Save the recording instead.";

const hitreg = await load().catch((error) => {
  notify(messageOf(error));
  throw error;
});
const listing = await readListing();
const controller = new PlaybackController(hitreg);
const controls = new Controls(() => setPlaying(false));
/** The level that was opened last, which the simulated match plays in. */
let level: NamedLevel | undefined;

const liveMatch = (): LiveMatch | undefined => (controller.source instanceof LiveMatch ? controller.source : undefined);

function show(source: Source): void {
  setPlaying(false);
  controller.load(source);
  for (const id of ["settings", "play", "save-recording"]) byId(id).hidden = !liveMatch();
  byId("what-if").hidden = !(source instanceof Recording);
  byId("review-span").hidden = !(source instanceof Recording);
  // A game server's page shows no simulated match, which could be taken for a live one.
  byId("live").hidden = liveMatch() !== undefined || "hasRooms" in listing;
  if (!(source instanceof Room)) byId<HTMLSelectElement>("rooms").value = "";
}

function startMatch(where = level): void {
  const settings = readSettings();
  const match = new LiveMatch(hitreg, settings, where);
  level = where;
  if (settings.changes.length > 0)
    match.notes.push("Its address has changes in mid-match, which are made as their times come.");
  match.onChange = ({ tick, key, value }) => {
    showSettings({ [key]: value });
    match.notes.push(`${seconds((1000 * tick) / match.config.tickRateHz)}: your ${key} was changed.`);
    match.notes.splice(1, match.notes.length - 6);
  };
  show(match);
  showSettings({ ...settings, ...match.config });
}

function setPlaying(isPlaying: boolean): void {
  const match = isPlaying ? liveMatch() : undefined;
  if (!match && !controls.isPlaying) return;
  if (match) controller.catchUp();
  if (match && !match.notes.includes(PLAYED_BY_HAND)) match.notes.unshift(PLAYED_BY_HAND);
  controller.viewport.camera = match ? "eye" : "orbit";
  controls.take(match?.you);
}

async function showOpened(opened: Opening): Promise<void> {
  const { captures, config, problems } = opened;
  const [shown, hasCaptures] = [controller.source, opened.shot || opened.hasRecords];
  if (opened.recording) {
    if (hasCaptures)
      problems.push("The captures and records were passed over for the recording; open them by themselves.");
    show(await Recording.open(hitreg, opened.recording.name, opened.recording.bytes));
  } else if (hasCaptures || (shown === captures && captures.log.shots.length > 0 && (opened.level || config))) {
    if (opened.level) [captures.level, captures.levelName] = [opened.level.def, opened.level.name];
    captures.ranges = config ?? captures.ranges;
    captures.gather();
    show(captures);
    const shot = opened.shot ?? captures.log.shots.at(-1);
    if (shot) await controller.choose(shot);
  } else if (opened.level) {
    await progress(`Starting a match in ${opened.level.name}`);
    startMatch(opened.level);
  } else if (config && !(shown instanceof Recording)) {
    problems.push("The settings were passed over: open them with a recording, or with records.");
  }
  if (controller.source instanceof Recording && (opened.recording || config))
    await showWhatIf(controller.source, config, (shot, other) => controller.choose(shot, other));
}

/** A file that cannot be opened is named with its cause, and the rest are still opened. */
async function open(files: File[]): Promise<void> {
  const opened = new Opening(
    hitreg,
    controller.source instanceof Captures ? controller.source : new Captures(hitreg),
    files,
  );
  notify("");
  await opened.read();
  await showOpened(opened).catch((error) =>
    opened.problems.push(`${(opened.recording ?? opened.level)?.name ?? "The settings"}: ${messageOf(error)}`),
  );
  await progress("");
  if (files.length === 0) notify("There was no file in that.");
  if (opened.problems.length > 0) notify(opened.problems.join("\n"));
}

controller.onPause = () => setPlaying(false);
buildSettingsForm(
  (key, value) => {
    liveMatch()?.change(key, value);
    writeChanges(liveMatch()?.changes ?? []);
    showSettings({ [key]: value });
  },
  (key, value) => {
    writeServerSetting(key, value, liveMatch()?.changes ?? []);
    reporting(() => startMatch())();
  },
);
// One at a time, since each adds to what the last one opened.
let opening = Promise.resolve();
onFiles((files) => {
  opening = opening.then(reporting(() => open(files)));
  return opening;
});
byId("play").onclick = () => setPlaying(!controls.isPlaying);
byId("live").onclick = reporting(() => startMatch());
byId("save-recording").onclick = reporting(() => download("match.hitreg", (liveMatch() as LiveMatch).recording()));

let lastMs = performance.now();
requestAnimationFrame(function frame(nowMs) {
  requestAnimationFrame(frame);
  if (byId("progress").hidden) reporting(() => controller.advance(Math.max(0, nowMs - lastMs)))();
  controls.showHud();
  lastMs = nowMs;
});
if ("hasRooms" in listing || listing.length > 0) show(controller.source);
else await reporting(() => startMatch())();
if ("hasRooms" in listing) await watchRooms(hitreg, show);
else if (listing.length > 0)
  await reporting(() =>
    fetchFiles(listing)
      .then(open)
      .finally(() => progress("")),
  )();

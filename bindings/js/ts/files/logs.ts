// Captures in a server's log. The command and the debugger both read logs through this.

import { LimitCode } from "../generated/abi.js";
import type { Replay } from "../generated/types.js";
import { seconds } from "./wording.js";

const OPENING = "hitreg-capture(";
/** Milliseconds since 1970, as pino and the arena's file names have them, or seconds with a fraction, as zap's. */
const EPOCH = /\b(?:(1\d{12})\b|(1\d{9}\.\d+))/;
/** With ISO's date, syslog's or none. The colons of an IPv6 address are not a time's. */
const CLOCK = /(?:\d{4}-\d\d-\d\d[T ]|\b[A-Z][a-z]{2} +\d\d? |(?<![\da-f]:|\d))\d\d:\d\d:\d\d(?!::)/;
const TIME = new RegExp(`${EPOCH.source}|${CLOCK.source}`);

export interface LoggedCapture {
  /** From its opening to the next one's. The core passes over the log's own words. */
  text: string;
  line: number;
  /** As its line says. */
  when?: string;
}

export const dateOf = (epochMs: number): string => new Date(epochMs).toLocaleString("sv");

export function timeIn(words: string): string | undefined {
  const [whole, epochMs, epochSeconds] = TIME.exec(words) ?? [];
  return epochMs || epochSeconds
    ? dateOf(Number(epochMs ?? 1000 * Number(epochSeconds)))
    : whole?.replace(/(?<=\d)T/, " ");
}

/** By the server's own clock if that counts from 1970, as Roblox's does, or else by what lay around the capture. */
export function whenOf({ explanation: { time } }: Replay, otherwise: string | undefined): string {
  const isDate = time.receivedMs > 1e12 && time.receivedMs < 1e13;
  return isDate ? dateOf(time.receivedMs) : (otherwise ?? seconds(time.receivedMs));
}

/** A capture's text is ASCII. Without zero bytes it reads the same in UTF-16, and after a rotation that left a hole. */
const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).replaceAll("\0", "");

/** JSON lines, or lines that begin with a time. */
export function looksLikeLog(bytes: Uint8Array): boolean {
  return /^(?:\{.*\}\r?\n\{|\[?\d[\d-]*[T :]\d)/.test(textOf(bytes.subarray(0, 2 ** 16)));
}

export function capturesIn(bytes: Uint8Array): LoggedCapture[] {
  const [first = "", ...pieces] = textOf(bytes).split(OPENING);
  let [before, line] = [first, 1];
  return pieces.map((piece) => {
    line += before.split("\n").length - 1;
    const after = /\)(.*)/.exec(piece)?.[1] ?? "";
    const when = timeIn(`${before.slice(before.lastIndexOf("\n") + 1)} ${after}`);
    before = piece;
    return { text: (OPENING + piece).slice(0, LimitCode.captureBytes / 4), line, when };
  });
}

/** The same for every capture of one shot, as a file or as text, finished or not. */
export function identityOf({ recorded, explanation }: Replay): string {
  return JSON.stringify([explanation.shooter, explanation.time.receivedMs, recorded]);
}

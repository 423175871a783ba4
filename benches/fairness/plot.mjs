// Two charts against ping, side by side, as SVG. Each series has a dash of its own as well as a colour.

const STYLES = [
  ["#0072b2", "none"],
  ["#009e73", "8 4"],
  ["#d55e00", "2 4"],
  ["#555555", "12 4 2 4"],
];
const [WIDTH, HEIGHT, LONGEST_PING] = [340, 220, 550];

function chart(series, left, { title, key, most, step }) {
  const x = (ping) => (left + (WIDTH * ping) / LONGEST_PING).toFixed(1);
  const y = (share) => (40 + HEIGHT * (1 - (100 * share) / most)).toFixed(1);
  const marks = [`<text x="${left}" y="22" font-weight="bold">${title}</text>`];
  for (let level = 0; level <= most; level += step) {
    marks.push(`<path d="M${left} ${y(level / 100)}h${WIDTH}" stroke="#dddddd"/>`);
    marks.push(`<text x="${left - 8}" y="${y(level / 100)}" dy="4" text-anchor="end">${level}%</text>`);
  }
  for (let ping = 0; ping <= LONGEST_PING; ping += 100)
    marks.push(`<text x="${x(ping)}" y="${HEIGHT + 58}" text-anchor="middle">${ping}</text>`);
  marks.push(`<text x="${left + WIDTH / 2}" y="${HEIGHT + 76}" text-anchor="middle">round trip, ms</text>`);
  const lines = series.map(({ rows }, index) =>
    line(rows.map((row) => `${x(row.roundTripMs)} ${y(row[key])}`).join("L"), index),
  );
  return [...marks, ...lines];
}

function line(points, index) {
  const [colour, dash] = STYLES[index];
  return `<path d="M${points}" fill="none" stroke="${colour}" stroke-width="2.5" stroke-dasharray="${dash}"/>`;
}

export function plot(series) {
  const legend = series.flatMap(({ name }, index) => [
    line(`${170 + 140 * index} 322h40`, index),
    `<text x="${218 + 140 * index}" y="326">${name}</text>`,
  ]);
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 840 344" font-family="sans-serif" font-size="13" fill="#222222">',
    "<title>Confirmed hits, and hits behind cover, against ping</title>",
    '<rect width="840" height="344" fill="#ffffff"/>',
    ...chart(series, 56, { title: "Hits on screen that were confirmed", key: "agreement", most: 100, step: 25 }),
    ...chart(series, 476, { title: "Hits taken behind cover", key: "behindCoverShare", most: 15, step: 5 }),
    ...legend,
    "</svg>\n",
  ].join("\n");
}

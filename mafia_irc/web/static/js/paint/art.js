// The pictures: the village, the faces and the emblems. The style sheets colour them.

import { svg } from "../dom.js";
import { roleOf } from "../roles.js";

/** @param {string} name @param {string} d */
const path = (name, d) => svg("path", { class: name, d });
/** @param {string} name @param {string} viewBox @param {Child[]} parts */
const picture = (name, viewBox, ...parts) =>
  svg("svg", { class: name, viewBox, "aria-hidden": true }, parts);

/** @type {Record<string, string>} */
const ICONS = {
  hat: "M6.5 13 8 6q1.5-1.5 4 0 2.5-1.5 4 0l1.5 7M2 14q0 4 10 4t10-4q-2-1-4.5-1-5.5 2.5-11 0-2.5 0-4.5 1",
  secret: "M8.5 9a3.5 3.5 0 1 1 5.5 3q-2 1-2 3M12 19v.1",
  found: "M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0M14.5 14.5 20 20",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  done: "m5 13 4.5 4.5L19 7",
  menu: "M4 7h16M4 12h16M4 17h16",
  send: "M12 19V5M6 11l6-6 6 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  notes: "M6 3h12v18H6zM9.5 8h5M9.5 12h5M9.5 16h3",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  taller: "m7 9 5-5 5 5M7 15l5 5 5-5",
  back: "m14 6-6 6 6 6",
  close: "m6 6 12 12M18 6 6 18",
};

/** @param {string} d */
const outline = (d) => picture("icon", "0 0 24 24", path("stroke", d));
/** @param {string} name */
export const icon = (name) => outline(ICONS[name]);
/** @param {string} role */
export const roleIcon = (role) => outline(roleOf(role).icon ?? ICONS.secret);

/** With its colour, one for each seat, so that a face is recognised before its name is read. */
const HEADS = [
  "M19 27q-1-15 13-15t13 15q-7-2-11-8-5 7-15 8z",
  "M21 21q0-12 11-12t11 12h5q2 3-2 3H18q-4 0-2-3z",
  "M18 42q-4-30 14-30t14 30l-3-2q2-12-3-19-7 5-18 5-2 7-1 14z",
  "M19 24q0-12 14-12 11 0 12 9l7 2q0 2-4 2z",
  "M19 28q-1-13 9-15a5.5 5.5 0 1 1 8 0q10 2 9 15-8-3-13-9-5 6-13 9z",
  "M22 20 21 5h22l-1 15h6v4H16v-4z",
  "M19 29a5 5 0 0 1-1-9 6 6 0 0 1 8-7 7 7 0 0 1 12 0 6 6 0 0 1 8 7 5 5 0 0 1-1 9q-2-8-13-8t-13 8z",
  "M18 24q0-11 11-13a3.5 3.5 0 1 1 6 0q11 2 11 13z",
  "M24 19 26 7h12l2 12q14 1 15 5H9q1-4 15-5z",
  "M19 27l-1-12 5 2 2-8 5 5 4-7 3 8 7-4-1 7 3 1-1 8q-4-7-13-6t-13 6z",
  "M17 23q-3-10 14-11l1-4h2v4q17 1 15 8-14-2-32 3z",
  "M19 30a6 6 0 1 1 1-11q3-7 12-7t12 7a6 6 0 1 1 1 11q-3-9-13-10-10 1-13 10z",
];
const ANTENNAS = [
  "M31 17v-5a3 3 0 1 1 2 0v5zM15 26h4v10h-4zM45 26h4v10h-4z",
  "M24 17l-4-8 2-1 5 9zM40 17l4-8-2-1-5 9zM16 28h3v6h-3zM45 28h3v6h-3z",
  "M24 17a8 7 0 0 1 16 0zM19 26a5 5 0 0 0 0 10zM45 26a5 5 0 0 1 0 10z",
];
const SHOULDERS = "M10 64q1-17 22-17t22 17z";
const EYES = "M27 30v1.5M37 30v1.5";
const EYES_SHUT = "M24.5 31q2.5 2.5 5 0M34.5 31q2.5 2.5 5 0";

/** @param {number} index @param {{computer: boolean, dead?: boolean, asleep?: boolean}} looks */
export function portrait(index, { computer, dead, asleep }) {
  const name = `portrait hue-${index}`;
  if (dead) {
    const stone = path("stone", "M17 64V28a15 15 0 0 1 30 0v36z");
    return picture("portrait grave", "0 0 64 64", stone, path("carving", "M25 32h14M27 39h10"));
  }
  const face = computer
    ? path("metal", "M25 17h14q6 0 6 6v15q0 6-6 6H25q-6 0-6-6V23q0-6 6-6z")
    : path("skin", "M19.5 29a12.5 13 0 0 1 25 0v2a12.5 13 0 0 1-25 0z");
  return picture(
    name,
    "0 0 64 64",
    path("coat", SHOULDERS),
    face,
    path("hair", computer ? ANTENNAS[index % ANTENNAS.length] : HEADS[index % HEADS.length]),
    path(asleep ? "eyes shut" : "eyes", asleep ? EYES_SHUT : EYES),
    path("mouth", computer ? "M28 38h8" : "M29 37.5q3 2 6 0"),
  );
}

// Each is [x, width, wall height, roof height].
const HOUSES = [
  [20, 50, 24, 16],
  [78, 38, 36, 16],
  [190, 60, 22, 18],
  [256, 36, 34, 14],
  [330, 54, 26, 20],
  [388, 42, 40, 16],
  [436, 58, 24, 16],
  [540, 44, 30, 18],
  [588, 26, 58, 34],
  [614, 56, 30, 18],
  [712, 40, 38, 16],
  [756, 62, 24, 18],
  [860, 46, 30, 16],
  [910, 34, 42, 18],
  [990, 60, 22, 18],
  [1090, 42, 34, 16],
  [1138, 52, 24, 16],
];
const TREES = [134, 158, 308, 516, 690, 838, 966, 1068];

export function village() {
  /** @param {number[]} house */
  const house = ([x, width, wall, roof]) =>
    `M${x} 100v${-wall}h-4l${width / 2 + 4} ${-roof} ${width / 2 + 4} ${roof}h-4V100z`;
  /** @param {number[]} house */
  const windows = ([x, width, wall]) =>
    (width > 45 ? [0.3, 0.7] : [0.5]).map((at) => `M${x + width * at - 3} ${105 - wall}h6v8h-6z`);
  /** @param {number} x */
  const tree = (x) => `M${x - 12} 100l8-18h-5l9-22 9 22h-5l8 18z`;
  const scene = picture(
    "village",
    "0 0 1200 100",
    path("hills", "M0 62q120-40 260-10t300-4 340-2 300 6V100H0z"),
    path("houses", [...HOUSES.map(house), ...TREES.map(tree)].join("")),
    path("ground", "M0 95h1200v6H0z"),
    path("windows", HOUSES.flatMap(windows).join("")),
  );
  scene.setAttribute("preserveAspectRatio", "xMidYMax slice");
  return scene;
}

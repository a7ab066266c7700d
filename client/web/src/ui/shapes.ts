/** Suits, ranks and the rose as paths, so that a card looks the same with any fonts. */

/** An ellipse, wound clockwise so that it merges with others in one path. */
export function oval(x: number, y: number, across: number, down = across): string {
  const half = `a${across} ${down} 0 0 1`;
  return `M${x - across} ${y}${half} ${2 * across} 0${half} ${-2 * across} 0Z`;
}

/** In the order of `SUITS`: about 20 units across, centred on the origin. */
export const SUIT_SHAPES = [
  `${oval(0, -5.5, 4.8)}${oval(-5.5, 2, 4.8)}${oval(5.5, 2, 4.8)}M-2-2H2L.9 3Q1.2 8 4 10H-4Q-1.2 8-.9 3Z`,
  "M0-10.5Q3.7-4.8 8.5 0Q3.7 4.8 0 10.5Q-3.7 4.8-8.5 0Q-3.7-4.8 0-10.5Z",
  "M0 10C-3 5.5-10 1.5-10-4.2A5.15 5.15 0 0 1 0-5.6A5.15 5.15 0 0 1 10-4.2C10 1.5 3 5.5 0 10Z",
  "M0-10.5C3-6 9.3-2.8 9.3 2.3A4.3 4.3 0 0 1 1.1 4.2Q1.4 8 4 10H-4Q-1.4 8-1.1 4.2A4.3 4.3 0 0 1-9.3 2.3C-9.3-2.8-3-6 0-10.5Z",
];

/** In the order of `RANKS`: the line of a pen in a box 22 units high. */
export const RANK_STROKES = [
  "M0 22 8.5 0 17 22M2.8 15.5H14.2",
  "M1 5C2-1.8 15-1.8 15 6C15 11.5 6 15 1 22H15.5",
  "M1.5 0H14.5L7 8.6C18 8 18 22.2 7.6 22.2Q2.5 22.2 .8 18.3",
  "M12.5 22V0L0 15.5H17",
  "M14 0H3.2L2 10C7 6.5 15.5 8 15.5 15C15.5 23 4 24.5 1 18.6",
  `${oval(8, 15, 7.2)}M10.5 0 2 11`,
  "M.5 0H15.5L5.5 22",
  `${oval(8, 4.8, 5.9, 5)}${oval(8, 16, 7.2, 6.2)}`,
  `${oval(8, 7, 7.2)}M5.5 22 14 11`,
  `M-.5 2.5 3 0V22${oval(16.5, 11, 6.5, 11.2)}`,
  "M6 0H13.5V15C13.5 24.5 1 24.5 .5 16.5",
  `${oval(9, 11, 9, 11.2)}M10.5 14.5 18.5 22.5`,
  "M1 0V22M15 0 1 14M6 9.5 16 22",
];

/** The eight-petal Selbu rose, `radius` from its middle to the tips of its petals. */
export function rose(x: number, y: number, radius: number): string {
  const corners = [
    [0.05, 0.12],
    [0.05, 0.6],
    [0.45, 1],
    [0.45, 0.52],
  ] as const;
  const at = (start: number, part: number) => (start + part * radius).toFixed(1);
  const petals = [-1, 1].flatMap((east) =>
    [-1, 1].flatMap((south) => [
      corners.map(([a, b]) => [at(x, a * east), at(y, b * south)]),
      corners.map(([a, b]) => [at(x, b * east), at(y, a * south)]),
    ]),
  );
  return petals.map((petal) => `M${petal.join(" ")}Z`).join("");
}

export function lozenge(x: number, y: number, radius: number): string {
  return `M${x} ${y - radius}l${radius} ${radius} ${-radius} ${radius} ${-radius} ${-radius}Z`;
}

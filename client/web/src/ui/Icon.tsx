/** Line drawings on a grid of 24. Each has one meaning everywhere: a new meaning needs a new icon. */
const PATHS = {
  add: "M12 5v14M5 12h14",
  arrow: "M5 12h14m-6-6 6 6-6 6",
  away: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5Z",
  back: "M19 12H5m6-6-6 6 6 6",
  badge: "M12 3a6 6 0 1 0 .01 0M8.5 14 7 21.5l5-2.5 5 2.5-1.5-7.5",
  bell: "M4 17h16l-2-3v-4a6 6 0 0 0-12 0v4Zm6 3.5h4",
  board: "M9 20V5h6v15M9 11H3v9h18v-6h-6",
  book: "M12 7c-2-2-5-2.5-9-2v13c4-.5 7 0 9 2 2-2 5-2.5 9-2V5c-4-.5-7 0-9 2v13",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3Zm5 0V4M9 13v2m6-2v2",
  calendar: "M4 6h16v14H4Zm0 5h16M8 3v5m8-5v5",
  cards: "M10 4h10v14H10Zm-4 4H4v13h10",
  challenge: "M12 3a9 9 0 1 0 .01 0M12 7.5a4.5 4.5 0 1 0 .01 0M12 12h.01",
  check: "m5 13 4.5 4.5L19 7",
  clock: "M12 5a8 8 0 1 0 .01 0M12 9v4l2.5 2M10 2h4",
  close: "m6 6 12 12M18 6 6 18",
  copy: "M9 9h11v11H9Zm-4 6H4V4h11v1",
  crown: "m3 7 5 4 4-7 4 7 5-4-2 12H5Z",
  draw: "M3 6h9v13H3Zm13 2.5 4.5 4-4.5 4",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0Zm10-2.5a2.5 2.5 0 1 0 .01 0",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  ghost: "M5 21V11a7 7 0 0 1 14 0v10l-3.5-2.5L12 21l-3.5-2.5ZM10 10v2m4-2v2",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8Zm1 4h4",
  info: "M12 3a9 9 0 1 0 .01 0M12 11v5.5m0-9h.01",
  invite: "M9 4a4 4 0 1 0 .01 0M2 21c1-7 13-7 14 0m3-13v6m-3-3h6",
  keys: "M2 6h20v12H2Zm6 8.5h8M6.5 10h.01M10 10h.01M14 10h.01m3.5 0h.01",
  large_print: "M2 19 8 5l6 14M4 14.5h8M15.5 19l3.25-8L22 19m-5.4-2.5h4.3",
  leave: "M10 4H4v16h6m0-8h11m-4-4 4 4-4 4",
  mask: "M3 7c6-1.5 12-1.5 18 0 0 7-2 10-5 10-2 0-2.5-2-4-2s-2 2-4 2c-3 0-5-3-5-10Zm4 4 2.5.5m5 0L17 11",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M5 11.5v1m7-1v1m7-1v1",
  pause: "M8 5v14m8-14v14",
  people: "M9 5a3.5 3.5 0 1 0 .01 0M2 20c1-6 13-6 14 0m0-15c4 1 4 6 0 7m3 4c2 1 2.7 2.5 3 4",
  person: "M12 4a4 4 0 1 0 .01 0M4 21c1-7 15-7 16 0",
  play: "M7 4v16l13-8Z",
  put_up: "M5 3h14M6 14l6-6 6 6M6 21l6-6 6 6",
  race: "M13 2 4 14h7l-1 8 10-13h-7Z",
  remove: "M5 12h14",
  restart: "M20 4v5h-5m4.5 0A8 8 0 1 0 20 13",
  review: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 21 21",
  settings: "M4 7h9m5 0h2M4 17h2m5 0h9M15.5 4.5a2.5 2.5 0 1 0 .01 0m-7 10a2.5 2.5 0 1 0 .01 0",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  slow: "M5 20v-4m7 4v-8m7 8v.01M19 15v.01M19 10v.01M19 5v.01",
  tips: "m2 9 10-5 10 5-10 5Zm4 2.5V17c3 3 9 3 12 0v-5.5",
  turn: "M7 3h10v18H7Zm5 6 2 3-2 3-2-3Z",
  tv: "M3 5h18v12H3Zm5 16h8",
  undo: "M8 4 3 9l5 5M3 9h12a5.5 5.5 0 0 1 0 11h-4",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

/**
 * Each icon's meaning, and a pattern for the keys of the words that it may stand beside. One that
 * stands alone is known by its file. A new use must fit the meaning, or else needs another icon.
 */
const MEANINGS: Record<string, [meaning: string, beside: RegExp]> = {
  add: ["Make one more", /add|subscribe|level_|plan|seasons\.start/],
  arrow: ["Onwards", /later|next|history|skip|JoinForm|Groups/],
  away: ["Is away", /Lanes|TvRace|TvLobby/],
  back: ["Back", /back|earlier|history|room\.review/i],
  badge: ["A full month of dailies", /badge/i],
  board: ["Who is ahead", /board|results|standings|seasons\./],
  book: ["The rules", /rules/],
  bot: ["A bot", /bots|Racer/],
  calendar: ["The daily deal", /daily/],
  cards: ["Play alone, for no place", /practise|play_on|new_deal|try_from/],
  check: ["Done, or yes", /Lanes|TvRace|Headline|Standings|let_in/],
  clock: ["Time is running out", /last_minute|schedule|Headline/],
  close: ["Close, or no", /close|turn_down/],
  copy: ["Copy", /copy/],
  crown: ["First place", /Lanes|Titles|Podium|Board|AfterRace|Headline|champions|top/],
  draw: ["Draw from the stock", /move_d/],
  eye: ["Watch", /watch|tv/],
  flag: ["Give up", /give_up|Lanes|TvRace|Headline/],
  ghost: ["A recorded game to race", /ghost|challenge|Racer|Results|ReplayPage/i],
  hint: ["A hint", /hint/i],
  invite: ["Open a room for friends", /race_friends/],
  keys: ["The controls", /controls/],
  large_print: ["Large print", /large_print|tableButtons/],
  leave: ["Leave", /leave/],
  menu: ["The menu", /menu/],
  more: ["What can be done with a player", /options|about_member/],
  people: ["A group", /group/],
  person: ["A player", /players|my_page|around_me|Page\.tsx|Headline/],
  pause: ["Pause", /pause/],
  play: ["Set a recording or a stopped game going", /replay|play_on/],
  race: ["Race now", /race|rematch|ready|start|watch/],
  remove: ["Take a player out", /remove/],
  restart: ["Begin the deal again", /restart/],
  review: ["A game's review", /review/],
  settings: ["Change how it is set up", /settings|change|manage/],
  share: ["Send to others", /share|invite/],
  tips: ["Tips", /tips/],
  turn: ["Has turned every card", /Headline/],
  undo: ["Undo", /undo/],
};

const SOURCE = new URL("..", import.meta.url);
const read = (file: string) => readFileSync(new URL(file, SOURCE), "utf8");
const drawings = [...read("frame/Icon.tsx").matchAll(/^ {2}(\w+):\s+"(M.+)",$/gim)];

/** The ways in which the source names an icon, and then the text in which its words are. */
const NAMINGS = [
  /\bicon=(?<icons>"\w+"|\{[^}]+\})(?=(?<words>[\s\S]*?)(?:\/>|<\/Button>))/g,
  /<Icon name=(?<icons>"\w+"|\{[^}]+\}) \/>(?=(?<words>\s*\{t\(.*|))/g,
  /\b(?:item|link)\((?<icons>"\w+"), (?<words>.*)/g,
  /const (?:sign|ICONS)\b(?<icons>[^;]+)/g,
];

const uses = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".tsx"))
  .flatMap((file) =>
    NAMINGS.flatMap((naming) => [...read(file).matchAll(naming)]).flatMap(({ groups }) => {
      const { icons = "", words = "" } = groups ?? {};
      const keys = words.match(/(?<=["`])[a-z]+\.[a-z_]+|^"\w+"/g)?.join(" ");
      const names = drawings.map(([, name = ""]) => name);
      return names
        .filter((icon) => icons.includes(`"${icon}"`))
        .map((icon) => ({ icon, file, beside: keys ?? file }));
    }),
  );

test("every icon has a drawing and a meaning of its own, and is used", () => {
  const names = drawings.map(([, name]) => name).sort();
  expect(Object.keys(MEANINGS).sort()).toEqual(names);
  expect(new Set(drawings.map(([, , path]) => path)).size).toBe(names.length);
  expect(new Set(Object.values(MEANINGS).map(([meaning]) => meaning)).size).toBe(names.length);
  expect([...new Set(uses.map(({ icon }) => icon))].sort()).toEqual(names);
});

test("no icon stands beside words that mean something else", () => {
  const misuses = uses.flatMap(({ icon, file, beside }) => {
    const [meaning, pattern] = MEANINGS[icon] ?? [];
    return pattern?.test(beside) ? [] : `${file}: ${icon} means "${meaning}", not ${beside}`;
  });
  expect(misuses).toEqual([]);
});

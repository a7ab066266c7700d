import type { ComponentType } from "preact";
import { Home } from "../screens/home/Home";
import { RoomPage } from "../screens/room/RoomPage";
import { loadLaterWords } from "../words/wording";

/** A page is given the `:names` of its pattern as props. */
// biome-ignore lint/suspicious/noExplicitAny: each page declares the names that it takes
export type Screen = ComponentType<any>;

/** What a link must show at once. */
export const ready: Record<string, Screen> = {
  "/": Home,
  "/r/:code": RoomPage,
};

type Load = () => Promise<{ default: Screen }>;

export function withWords(load: Load): Load {
  return async () => (await Promise.all([load(), loadLaterWords()]))[0];
}

export const loadPractice = () => import("../screens/practice/PracticePage");

/** Pages that are fetched on the first visit. */
export const lazy: Record<string, Load> = {
  "/practice": loadPractice,
  "/races/:id": withWords(() => import("../screens/replays/ReplayPage")),
  "/races/:id/review/:seat": withWords(() => import("../screens/replays/ReviewPage")),
  "/ghost/:id/:seat": withWords(() => import("../screens/replays/GhostPage")),
  "/c/:id": withWords(() => import("../screens/challenges/ChallengePage")),
  "/tv": withWords(() => import("../screens/tv/TvPage")),
  "/tv/:code": withWords(() => import("../screens/tv/TvPage")),
  "/matches/:id": withWords(() => import("../screens/matches/MatchPage")),
  "/daily": withWords(() => import("../screens/daily/DailyPage")),
  "/daily/:day": withWords(() => import("../screens/daily/DailyPage")),
  "/boards": withWords(() => import("../screens/boards/BoardsPage")),
  "/boards/:name": withWords(() => import("../screens/boards/BoardsPage")),
  "/groups": withWords(() => import("../screens/groups/GroupsPage")),
  "/g/:id": withWords(() => import("../screens/groups/GroupPage")),
  "/g/:id/manage": withWords(() => import("../screens/groups/ManagePage")),
  "/g/:id/seasons/:season": withWords(() => import("../screens/groups/SeasonPage")),
  "/p/:id": withWords(() => import("../screens/players/PlayerPage")),
  "/learn": withWords(() => import("../screens/guide/GuidePage")),
  "/me": withWords(() => import("../screens/players/MePage")),
  "/link": withWords(() => import("../screens/players/LinkPage")),
  "/operator": withWords(() => import("../screens/operator/OperatorPage")),
  "/operator/races/:id": withWords(() => import("../screens/operator/StrikePage")),
};

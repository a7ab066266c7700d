import type { ComponentType } from "preact";
import { Home } from "./home/Home";
import { RoomPage } from "./RoomPage";
import { loadLaterWords } from "./wording";

/** A page is given the `:names` of its pattern as props. */
// biome-ignore lint/suspicious/noExplicitAny: each page declares the names that it takes
export type Screen = ComponentType<any>;

/** What a link must show at once. */
export const ready: Record<string, Screen> = {
  "/": Home,
  "/r/:code": RoomPage,
};

type Load = () => Promise<{ default: Screen }>;

function withWords(load: Load): Load {
  return async () => (await Promise.all([load(), loadLaterWords()]))[0];
}

/** Pages that are fetched on the first visit. */
export const lazy: Record<string, Load> = {
  "/races/:id": withWords(() => import("./replays/ReplayPage")),
  "/races/:id/review/:seat": withWords(() => import("./replays/ReviewPage")),
  "/ghost/:id/:seat": withWords(() => import("./replays/GhostPage")),
  "/tv": withWords(() => import("./tv/TvPage")),
  "/tv/:code": withWords(() => import("./tv/TvPage")),
  "/matches/:id": withWords(() => import("./matches/MatchPage")),
  "/daily": withWords(() => import("./daily/DailyPage")),
  "/daily/:day": withWords(() => import("./daily/DailyPage")),
  "/boards": withWords(() => import("./boards/BoardsPage")),
  "/boards/:name": withWords(() => import("./boards/BoardsPage")),
  "/groups": withWords(() => import("./groups/GroupsPage")),
  "/g/:id": withWords(() => import("./groups/GroupPage")),
  "/g/:id/manage": withWords(() => import("./groups/ManagePage")),
  "/g/:id/seasons/:season": withWords(() => import("./groups/seasons/SeasonPage")),
  "/p/:id": withWords(() => import("./players/PlayerPage")),
  "/learn": withWords(() => import("./guide/GuidePage")),
  "/me": withWords(() => import("./players/MePage")),
  "/link": withWords(() => import("./players/LinkPage")),
  "/operator": withWords(() => import("./operator/OperatorPage")),
  "/operator/races/:id": withWords(() => import("./operator/StrikePage")),
};

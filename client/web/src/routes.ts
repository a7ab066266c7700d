import type { ComponentType } from "preact";
import { Home } from "./home/Home";
import { RoomPage } from "./room/RoomPage";

/** A page is given the `:names` of its pattern as props. */
// biome-ignore lint/suspicious/noExplicitAny: each page declares the names that it takes
export type Screen = ComponentType<any>;

/** What a link must show at once. */
export const ready: Record<string, Screen> = {
  "/": Home,
  "/r/:code": RoomPage,
};

/** Pages that are fetched on the first visit, as `"/p/:player": () => import("./players/Profile")`. */
export const lazy: Record<string, () => Promise<{ default: Screen }>> = {};

import { expect, test } from "vitest";
import type { AnyRequest } from "./messages";
import { Cancelled } from "./refused";
import { Requests } from "./requests";

function setUp() {
  const sent: string[] = [];
  const faults: Error[] = [];
  const requests = new Requests(({ id, type }) => sent.push(`${id} ${type}`));
  const add = (message: AnyRequest, askedAt: string | null, when?: () => boolean) =>
    requests.add({ message, askedAt, when, resolve() {}, reject: (fault) => faults.push(fault) });
  return { requests, add, sent, faults };
}

test("a request goes once on each connection, always with the same id", () => {
  const { requests, add, sent } = setUp();
  add({ type: "add_bot" }, "/");
  requests.flush();
  requests.flush();
  requests.markUnsent();
  add({ type: "add_bot" }, "/");
  requests.flush();
  expect(sent).toEqual(["1 add_bot", "1 add_bot", "2 add_bot"]);
});

test("a request that is held back is already waiting, and goes when it may", () => {
  const { requests, add, sent } = setUp();
  let allSaved = false;
  add({ type: "give_up", race: "r" }, "/", () => allSaved);
  requests.flush();
  expect([sent, requests.asked.value.length]).toEqual([[], 1]);
  allSaved = true;
  requests.flush();
  expect(sent).toEqual(["1 give_up"]);
});

test("what was on its way when the player left the page is not sent again, but may have happened", () => {
  const { requests, add, sent, faults } = setUp();
  add({ type: "play_daily" }, "/daily");
  add({ type: "join", code: "C" }, null);
  requests.flush();
  requests.cancelUnlessAskedAt("/");
  expect(faults).toEqual([]);
  requests.markUnsent();
  requests.cancelUnlessAskedAt("/");
  requests.flush();
  expect(sent.slice(2)).toEqual(["2 join"]);
  expect(faults).toEqual([expect.any(Cancelled)]);
  expect(faults[0]).toHaveProperty("wasSent", true);
});

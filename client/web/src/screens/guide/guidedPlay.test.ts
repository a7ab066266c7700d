import { expect, test } from "vitest";
import { finishingMoves } from "../../game/rules/finish";
import type { Draw } from "../../wire/messages";
import { GuidedPlay, type Held } from "./guidedPlay";
import { deckFor, LESSONS, lessonAt, nextMove } from "./lessons";

function start(draw: Draw = 3) {
  const held: Held[] = [];
  const play = new GuidedPlay(draw);
  play.held.subscribe((move) => move && held.push(move.why));
  return { play, held, view: () => play.view.value };
}

test.each([
  [3, LESSONS],
  [1, LESSONS.filter((lesson) => lesson !== "second_pass")],
] as const)(
  "following the guide with draw %i passes its lessons, and the game finishes by itself",
  (draw, lessons) => {
    const { play, held, view } = start(draw);
    const passed = new Set<string>();
    while (!finishingMoves(view()) && view().record.length < 100) {
      passed.add(lessonAt(view()));
      expect(play.move(nextMove(view()))).toBeNull();
    }
    expect(new Set(deckFor(draw)).size).toBe(52);
    expect([...passed]).toEqual(lessons);
    expect(view().record).toHaveLength({ 3: 34, 1: 48 }[draw]);
    for (const move of finishingMoves(view()) ?? []) play.move(move);
    expect([view().won, held]).toEqual([true, []]);
  },
);

test("a lesson waits for its own move, and a broken rule is left for the table to explain", () => {
  const { play, held, view } = start();
  expect(["AS>F", "d", "u", "r"].map((move) => play.move(move))).toEqual([null, null, null, null]);
  expect(held).toEqual(["not_yet", "not_yet", "no_undo", "no_undo"]);
  expect(play.move("7S>1")).toBe("needs_other_colour_one_higher");
  expect(view().record).toEqual([]);
});

test("whatever a player tries, the guide still leads to a win", () => {
  let seed = 1;
  const pick = <T>(items: T[]) => {
    seed = (seed * 48271) % 0x7fffffff;
    return items[seed % items.length] as T;
  };
  const reasons = new Set<Held>();
  let ownMoves = 0;
  for (let game = 0; game < 25; game++) {
    const { play, held, view } = start(game % 3 ? 3 : 1);
    for (let n = 0; n < 60 + 6 * game && !view().won; n++) {
      const [shown, before] = [nextMove(view()), view()];
      const move = pick([shown, ...view().legalMoves()]);
      play.move(move);
      if (move !== shown && view() !== before) ownMoves++;
    }
    for (let n = 0; n < 600 && !view().won; n++) play.move(nextMove(view()));
    expect(view().won).toBe(true);
    for (const why of held) reasons.add(why);
  }
  expect(reasons).toEqual(new Set(["not_yet", "dead_end"]));
  expect(ownMoves).toBeGreaterThan(100);
}, 60_000);

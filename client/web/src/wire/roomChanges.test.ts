import { expect, test } from "vitest";
import type { RoomChanges } from "./messages";
import { RoomAssembler } from "./roomChanges";
import vectors from "./roomChanges.json";

test("changes add up to the rooms that scripts/room_changes.py made them of", () => {
  const rooms = new RoomAssembler();
  // Compared at the end, so that a change that alters an earlier room is caught too.
  const had = vectors.map(({ hear }) => rooms.take(hear as RoomChanges));
  expect(had).toEqual(vectors.map(({ has }) => has));
});

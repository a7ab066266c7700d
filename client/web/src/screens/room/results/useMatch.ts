import { useEffect, useRef } from "preact/hooks";
import { later } from "../../../browser/timeout";
import type { MatchPage } from "../../../wire/api";
import { useApi } from "../../../wire/http";
import type { RoomState } from "../../../wire/messages";

const RETRY_MS = 1500;

/**
 * The standings of a room's match after its latest race, and never earlier ones. They are fetched
 * when the match moves on or a name or a team changes, until they have come.
 */
export function useMatch({ match, members }: RoomState): MatchPage | undefined {
  const { reply, fault, reload } = useApi<MatchPage>(match ? `/api/matches/${match.id}` : null);
  const step = [
    match?.races.length,
    match?.ended,
    ...members.map(({ label, team }) => label + team),
  ].join();
  const asked = useRef(step);
  const last = useRef(reply);
  last.current = reply ?? last.current;
  useEffect(() => {
    if (asked.current !== step) reload();
    asked.current = step;
  }, [step]);
  useEffect(() => {
    if (!fault) return;
    return later(RETRY_MS, reload);
  }, [fault]);
  const table = last.current;
  return match && table?.id === match.id && table.races.length >= match.races.length
    ? table
    : undefined;
}

import { useEffect, useRef } from "preact/hooks";
import type { MatchPage } from "../wire/api";
import { useApi } from "../wire/http";
import type { MatchState } from "../wire/messages";

const RETRY_MS = 1500;

/** The table of a room's match. It is fetched when the match moves on, until it has come. */
export function useMatch({ id, races, ended }: MatchState): MatchPage | undefined {
  const { reply, fault, reload } = useApi<MatchPage>(`/api/matches/${id}`);
  const step = `${races.length} ${ended}`;
  const asked = useRef(step);
  const last = useRef(reply);
  last.current = reply ?? last.current;
  useEffect(() => {
    if (asked.current !== step) reload();
    asked.current = step;
  }, [step]);
  useEffect(() => {
    if (!fault) return;
    const timer = setTimeout(reload, RETRY_MS);
    return () => clearTimeout(timer);
  }, [fault]);
  const table = last.current;
  return table?.id === id && table.races.length >= races.length ? table : undefined;
}

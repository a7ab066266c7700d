import { useEffect, useState } from "preact/hooks";
import { date } from "../format";
import { Button } from "../frame/Button";
import { dotted } from "../runWords";
import type { ListedPlayer, ListedPlayers } from "../wire/api";
import { explain } from "../wire/refused";
import { t } from "../wording";
import { moment, useFacts } from "./facts";

const AT_FIRST = 8;
const MOST = 1000;
const TYPING_MS = 250;

interface Props {
  except?: string;
  onPick(player: ListedPlayer): void;
}

/** The players, the latest visitor first, with a search. */
export function PickPlayer({ except, onPick }: Props) {
  const [typed, setTyped] = useState("");
  const [name, setName] = useState("");
  const [limit, setLimit] = useState(AT_FIRST);
  useEffect(() => {
    const timer = setTimeout(() => setName(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const query = new URLSearchParams({ name, limit: String(limit) });
  const { facts, fault } = useFacts<ListedPlayers>(`players?${query}`);
  const players = facts?.players.filter(({ id }) => id !== except) ?? [];
  const count = facts && facts.total - facts.players.length + players.length;
  const note = fault ? explain(fault) : count !== undefined && t("operator.found", { count });
  return (
    <>
      <label class="field">
        {t("operator.search")}
        <input
          type="search"
          dir="auto"
          maxLength={100}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      <p class="soft small" aria-live="polite">
        {note || t("operator.loading")}
      </p>
      <ul class="operator-rows">
        {players.map((player) => (
          <li key={player.id}>
            <button type="button" onClick={() => onPick(player)}>
              <b>
                <bdi>{player.name}</bdi>
              </b>
              <span class="soft">{aboutPlayer(player)}</span>
            </button>
          </li>
        ))}
      </ul>
      {facts && limit < Math.min(facts.total, MOST) && (
        <Button look="quiet compact" onPress={() => setLimit(Math.min(limit * 5, MOST))}>
          {t("players.more")}
        </Button>
      )}
    </>
  );
}

export function aboutPlayer({ banned, bot, last_visit }: ListedPlayer): string {
  return dotted(
    banned && t("operator.banned"),
    bot && t("operator.bot"),
    last_visit ? t("operator.last_visit", { when: moment(last_visit) }) : t("operator.no_visit"),
  );
}

export function firstVisit({ created_at }: ListedPlayer): string {
  return t("operator.first_visit", { when: date(created_at) });
}

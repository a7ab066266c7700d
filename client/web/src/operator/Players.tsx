import { useEffect, useState } from "preact/hooks";
import { Button } from "../frame/Button";
import { Section } from "../frame/sections";
import { dotted } from "../runWords";
import type { ListedPlayer, ListedPlayers } from "../wire/api";
import { explain } from "../wire/refused";
import { t } from "../wording";
import { moment, useFacts } from "./facts";
import { PlayerDialog } from "./PlayerDialog";

const AT_FIRST = 8;
const MOST = 1000;
const TYPING_MS = 250;

export function Players() {
  const [typed, setTyped] = useState("");
  const [name, setName] = useState("");
  const [limit, setLimit] = useState(AT_FIRST);
  const [chosen, setChosen] = useState<ListedPlayer | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => setName(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const query = new URLSearchParams({ name, limit: String(limit) });
  const { facts, fault } = useFacts<ListedPlayers>(`players?${query}`);
  const note = fault ? explain(fault) : facts && t("operator.found", { count: facts.total });
  return (
    <Section title={t("operator.players")}>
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
        {note ?? t("operator.loading")}
      </p>
      <ul class="operator-rows">
        {facts?.players.map((player) => (
          <li key={player.id}>
            <button type="button" onClick={() => setChosen(player)}>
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
      {chosen && <PlayerDialog player={chosen} onClose={() => setChosen(null)} />}
    </Section>
  );
}

function aboutPlayer({ banned, bot, last_visit }: ListedPlayer): string {
  return dotted(
    banned && t("operator.banned"),
    bot && t("operator.bot"),
    last_visit ? t("operator.last_visit", { when: moment(last_visit) }) : t("operator.no_visit"),
  );
}

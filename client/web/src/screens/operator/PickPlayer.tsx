import { dotted } from "../../game/runWords";
import { isolated } from "../../ui/Name";
import type { ListedPlayer, ListedPlayers } from "../../wire/api";
import { explain } from "../../wire/refused";
import { date } from "../../words/format";
import { t } from "../../words/wording";
import { moment, useFacts } from "./facts";
import { useSearch } from "./useSearch";

interface Props {
  except?: string;
  onPick(player: ListedPlayer): void;
}

/** The players, the latest visitor first, with a search. */
export function PickPlayer({ except, onPick }: Props) {
  const { query, field, more } = useSearch(t("operator.search"));
  const { facts, fault } = useFacts<ListedPlayers>(`players?${query}`);
  const players = facts?.players.filter(({ id }) => id !== except) ?? [];
  const count = facts && facts.total - facts.players.length + players.length;
  const note = fault ? explain(fault) : count !== undefined && t("daily.players", { count });
  return (
    <>
      {field}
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
      {facts && more(facts.total)}
    </>
  );
}

export function aboutPlayer(player: ListedPlayer): string {
  const { banned, bot, last_visit } = player;
  return dotted(
    banned && t("operator.banned"),
    bot && t("room.bot"),
    ...whatTheyPlay(player),
    last_visit ? t("operator.last_visit", { when: moment(last_visit) }) : t("operator.no_visit"),
  );
}

/** What tells two players with one name apart. */
export function whatTheyPlay({ games, streak, groups }: ListedPlayer) {
  return [
    t("operator.games", { count: games }),
    streak > 0 && t("operator.streak", { count: streak }),
    ...groups.map(isolated),
  ];
}

export function firstVisit({ created_at }: ListedPlayer): string {
  return t("operator.first_visit", { when: date(created_at) });
}

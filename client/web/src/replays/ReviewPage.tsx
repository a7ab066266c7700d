import "./replays.css";
import { computed } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Button } from "../frame/Button";
import { Choice } from "../frame/Choice";
import { DeadEnd } from "../frame/DeadEnd";
import { Named } from "../frame/Name";
import { Page } from "../frame/Page";
import { Rose } from "../frame/Rose";
import { Missing } from "../frame/sections";
import type { Move } from "../game/notation";
import { type GameRules, View } from "../game/view";
import { TablePicture } from "../table/TablePicture";
import { moveInWords } from "../table/words";
import type { EndedRace, Review } from "../wire/api";
import { useApi } from "../wire/http";
import { explain, Refused } from "../wire/refused";
import { t, tOr } from "../wording";
import { Controls } from "./Controls";
import { Playback } from "./playback";
import { Secret } from "./Secret";
import { verdictOf } from "./verdict";

const MOVE_MS = 900;
const BUSY_WAIT_MS = 3000;

export default function ReviewPage({ id, seat }: { id: string; seat: string }) {
  const { reply: race, ...asking } = useApi<EndedRace>(`/api/races/${id}`);
  if (!race) return <Missing {...asking} />;
  const result = race.results.find((each) => String(each.seat) === seat);
  if (!result) return <DeadEnd title={t("room.nothing_here")} text={t("replays.no_run")} />;
  return (
    <Page title={t("room.review")}>
      <header class="replay-heading">
        <h1>
          <Named text={t("replays.review_of")} label={result.label} />
        </h1>
        <a href={`/races/${id}?seat=${seat}`}>{t("replays.to_replay")}</a>
      </header>
      {race.deck && result.record ? (
        <Asking
          path={`/api/races/${id}/review/${seat}`}
          deck={race.deck}
          rules={race.rules}
          record={result.record}
        />
      ) : (
        <Secret day={race.day ?? ""} onOpen={asking.reload} />
      )}
    </Page>
  );
}

interface Game {
  deck: string[];
  rules: GameRules;
  record: Move[];
}

function Asking({ path, ...game }: Game & { path: string }) {
  const { reply, fault, reload } = useApi<Review>(path);
  useEffect(() => {
    if (!(fault instanceof Refused && fault.reason === "busy")) return;
    const timer = setTimeout(reload, BUSY_WAIT_MS);
    return () => clearTimeout(timer);
  }, [fault]);
  if (reply) return <Findings review={reply} {...game} />;
  return (
    <section class="message panel felt" aria-busy={!fault}>
      <Rose />
      <p role="status">{fault ? explain(fault) : t("replays.thinking")}</p>
      {Boolean(fault) && <Button onPress={reload}>{t("room.try_again")}</Button>}
    </section>
  );
}

function Findings({ review, deck, rules, record }: Game & { review: Review }) {
  const { line, line_from, mistake } = review;
  const { title, note } = verdictOf(review);
  const [winning, setWinning] = useState(Boolean(line?.length));
  // Both lines open where they part, so that the two moves can be compared.
  const fork = line?.length ? (line_from ?? 0) : 0;
  const moves = useMemo(
    () => (winning && line ? [...record.slice(0, fork), ...line] : record),
    [winning, review],
  );
  const facts = [
    [t("replays.at_deal"), tOr(`replays.${review.deal}`, t("replays.unknown"))],
    !review.won && [t("replays.at_end"), tOr(`replays.${review.end}`, t("replays.unknown"))],
    mistake && [t("replays.played", { number: mistake.index + 1 }), moveInWords(mistake.move)],
    mistake && [t("replays.better"), moveInWords(mistake.better)],
  ];
  return (
    <div class="review">
      <section class="panel stack">
        <div>
          <h2>{title}</h2>
          <p class="soft">{note}</p>
        </div>
        <dl class="findings">
          {facts.map(
            (fact) =>
              fact && (
                <div key={fact[0]}>
                  <dt class="soft">{fact[0]}</dt>
                  <dd>{fact[1]}</dd>
                </div>
              ),
          )}
        </dl>
        {mistake && <p class="soft small">{t("replays.all_seeing")}</p>}
        {Boolean(line?.length) && (
          <Choice
            label={t("replays.show")}
            options={[
              [true, t("replays.line_winning")],
              [false, t("replays.line_played")],
            ]}
            value={winning}
            onChange={setWinning}
          />
        )}
      </section>
      <Line deck={deck} rules={rules} record={moves} from={fork} />
    </div>
  );
}

/** Moves to step through at an even pace, with the next one pointed out. */
function Line({ deck, rules, record: moves, from }: Game & { from: number }) {
  const { playback, made } = useMemo(() => {
    const playback = new Playback(moves.length * MOVE_MS, from * MOVE_MS);
    return { playback, made: computed(() => Math.floor(playback.at.value / MOVE_MS)) };
  }, [moves]);
  const next = moves[made.value];
  return (
    <section class="viewer felt" aria-label={t("replays.show")}>
      <p class="next-move" aria-live={playback.playing.value ? "off" : "polite"}>
        {next
          ? t("replays.next_move", { number: made.value + 1, move: moveInWords(next) })
          : t("replays.line_end")}
      </p>
      <div class="viewer-table">
        <TablePicture view={View.ofDeck(deck, moves.slice(0, made.value), rules)} hint={next} />
      </div>
      <Controls
        playback={playback}
        times={moves.map((_, index) => (index + 1) * MOVE_MS)}
        inWords={(moment) => `${Math.floor(moment / MOVE_MS)}/${moves.length}`}
      />
    </section>
  );
}

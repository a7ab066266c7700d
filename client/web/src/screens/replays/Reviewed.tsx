import { computed, type ReadonlySignal } from "@preact/signals";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { later } from "../../browser/timeout";
import type { Move } from "../../game/rules/notation";
import { View } from "../../game/rules/view";
import { TablePicture } from "../../game/table/TablePicture";
import { moveInWords } from "../../game/table/words";
import { Button } from "../../ui/Button";
import { Choice } from "../../ui/Choice";
import type { Review } from "../../wire/api";
import { useApi } from "../../wire/http";
import { explain, isRefusal } from "../../wire/refused";
import { clockTime } from "../../words/format";
import { t, tOr } from "../../words/wording";
import { Controls } from "./Controls";
import { Playback } from "./playback";
import { TimeSpent } from "./TimeSpent";
import { type PastGame, tryFrom } from "./TryOut";
import { verdictOf } from "./verdict";

const MOVE_MS = 900;
const BUSY_WAIT_MS = 3000;

/** Moves to step through at an even pace. The first `played` of them are the player's own. */
interface Line {
  moves: Move[];
  played: number;
  playback: Playback;
  made: ReadonlySignal<number>;
}

/** The cards and the times show at once. The computer's findings join them when they are ready. */
export function Reviewed({ game }: { game: PastGame }) {
  const { id, seat, record } = game;
  const { reply: review, fault, reload } = useReview(game);
  const way = review?.line?.length ? review.line : null;
  const fork = way ? (review?.line_from ?? 0) : 0;
  const [chosen, choose] = useState<{ winning: boolean; from: number }>();
  // Both lines open where they part, so that the two moves can be compared.
  const { winning, from } = chosen ?? { winning: Boolean(way), from: fork };
  const line = useMemo<Line>(() => {
    const moves = winning && way ? [...record.slice(0, fork), ...way] : record;
    const playback = new Playback(moves.length * MOVE_MS, from * MOVE_MS);
    const made = computed(() => Math.floor(playback.at.value / MOVE_MS));
    return { moves, played: winning ? fork : record.length, playback, made };
  }, [chosen, winning, record]);
  const cards = useRef<HTMLElement>(null);
  const jump = (played: number) => {
    choose({ winning: false, from: played });
    cards.current?.focus({ preventScroll: true });
    cards.current?.scrollIntoView({ block: "nearest" });
  };
  return (
    <div class="review">
      <section ref={cards} class="viewer felt" aria-label={t("replays.show")} tabIndex={-1}>
        <header class="review-verdict">
          <div role="status">
            {review ? (
              <h2>{verdictOf(review).title}</h2>
            ) : (
              <p class="soft">{fault ? explain(fault) : t("replays.thinking")}</p>
            )}
            {review?.won && <p class="soft">{verdictOf(review).note}</p>}
          </div>
          {Boolean(fault) && (
            <Button look="compact" onPress={reload}>
              {t("room.try_again")}
            </Button>
          )}
          {way && (
            <Button look="primary compact" onPress={() => tryFrom(game, fork)}>
              {t("replays.try")}
            </Button>
          )}
        </header>
        <Stepper game={game} line={line} />
      </section>
      <div class="stack">
        {review && !review.won && (
          <section class="panel stack">
            {way && (
              <Choice
                label={t("replays.show")}
                options={[
                  [true, t("replays.line_winning")],
                  [false, t("replays.line_played")],
                ]}
                value={winning}
                onChange={(winning) => choose({ winning, from: fork })}
              />
            )}
            <Findings review={review} />
          </section>
        )}
        <TimeSpent id={id} seat={seat} onJump={jump} />
        <ToReplay game={game} line={line} />
      </div>
    </div>
  );
}

function useReview({ id, seat }: PastGame) {
  const asking = useApi<Review>(`/api/races/${id}/review/${seat}`);
  const { fault, reload } = asking;
  useEffect(() => {
    if (!isRefusal(fault, "busy")) return;
    return later(BUSY_WAIT_MS, reload);
  }, [fault]);
  return asking;
}

function Findings({ review }: { review: Review }) {
  const { mistake } = review;
  const facts = [
    [t("replays.at_deal"), tOr(`replays.${review.deal}`, t("replays.unknown"))],
    [t("replays.at_end"), tOr(`replays.${review.end}`, t("replays.unknown"))],
    mistake && [t("replays.played", { number: mistake.index + 1 }), moveInWords(mistake.move)],
    mistake && [t("replays.better"), moveInWords(mistake.better)],
  ];
  return (
    <>
      <p>{verdictOf(review).note}</p>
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
    </>
  );
}

/** The table, with the next move pointed out. */
function Stepper({ game: { deck, rules, times }, line }: { game: PastGame; line: Line }) {
  const { moves, playback } = line;
  const made = line.made.value;
  const next = moves[made];
  const whose = made < line.played ? "next_move" : "winning_move";
  return (
    <>
      <p class="next-move" aria-live={playback.playing.value ? "off" : "polite"}>
        {made <= line.played && <span class="soft figure">{clockTime(times[made - 1] ?? 0)} </span>}
        {next
          ? t(`replays.${whose}`, { number: made + 1, move: moveInWords(next) })
          : t("replays.line_end")}
      </p>
      <div class="viewer-table">
        <TablePicture view={View.ofDeck(deck, moves.slice(0, made), rules)} hint={next} />
      </div>
      <Controls
        playback={playback}
        times={moves.map((_, index) => (index + 1) * MOVE_MS)}
        inWords={(moment) => `${Math.floor(moment / MOVE_MS)}/${moves.length}`}
      />
    </>
  );
}

/** The same moment in real time, beside the winner's table. */
function ToReplay({ game: { id, seat, times }, line }: { game: PastGame; line: Line }) {
  const at = times[Math.min(line.made.value, line.played) - 1] ?? 0;
  return (
    <Button icon="play" href={`/races/${id}?seat=${seat}&at=${at}`}>
      {t("matches.watch_replay")}
    </Button>
  );
}

import type { ComponentChildren } from "preact";
import { Button } from "../../ui/Button";
import { Section } from "../../ui/sections";
import type { Analysis, Pace } from "../../wire/api";
import { useApi } from "../../wire/http";
import { explain } from "../../wire/refused";
import { clockTime, span } from "../../words/format";
import { t } from "../../words/wording";
import { momentsOf, SPLITS, slowestSplit, splitTime } from "./pace";

interface Jumping {
  /** Shows the table after so many moves. Left out while the cards are secret. */
  onJump?: ((played: number) => void) | undefined;
}

/** Where the time went in one seat's game. */
export function TimeSpent({ id, seat, onJump }: { id: string; seat: string } & Jumping) {
  const { reply, fault, reload } = useApi<Analysis>(`/api/races/${id}/analysis/${seat}`);
  if (!reply && !fault) return null;
  return (
    <Section title={t("replays.time_spent")}>
      {reply ? (
        <>
          <Comparison analysis={reply} onJump={onJump} />
          <Moments analysis={reply} onJump={onJump} />
        </>
      ) : (
        <>
          <p class="soft">{explain(fault)}</p>
          <Button onPress={reload}>{t("room.try_again")}</Button>
        </>
      )}
    </Section>
  );
}

function Comparison({ analysis, onJump }: { analysis: Analysis } & Jumping) {
  const { pace, winner, usual, splits } = analysis;
  const slowest = slowestSplit(analysis);
  const columns = Object.entries({ this_game: pace, winner, usual }).flatMap(([name, each]) =>
    each ? { name: name as "this_game" | "winner" | "usual", each } : [],
  );
  const reached = SPLITS.filter((split) =>
    columns.some(({ each }) => split < each.splits_ms.length),
  );
  const row = (name: ComponentChildren, figure: (pace: Pace) => string | number, look = "") => (
    <tr class={look}>
      <th scope="row">{name}</th>
      {columns.map(({ name, each }) => (
        <td key={name}>{figure(each)}</td>
      ))}
    </tr>
  );
  return (
    <>
      {slowest && <p>{slowest.text}</p>}
      <table class="paces figure">
        <thead>
          <tr>
            {reached.length ? <th scope="col">{t("replays.splits")}</th> : <td />}
            {columns.map(({ name }) => (
              <th key={name} scope="col">
                {t(`replays.${name}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {reached.map((split) =>
            row(
              <Jump to={splits[split]?.played} onJump={onJump}>
                <span class="jump-name">{t(`replays.split_${split}`)}</span>
              </Jump>,
              (each) => splitTime(each, split),
              split === slowest?.split ? "slowest" : "",
            ),
          )}
        </tbody>
        <tbody>
          {row(t("replays.longest_pause"), (each) => clockTime(each.longest_pause_ms))}
          {row(t("replays.idle_passes"), (each) => each.idle_passes)}
          {row(t("replays.undone"), (each) => each.undone)}
        </tbody>
      </table>
      {usual && <p class="soft small">{t("replays.usual_note", { count: usual.games })}</p>}
    </>
  );
}

function Moments({ analysis, onJump }: { analysis: Analysis } & Jumping) {
  const moments = momentsOf(analysis);
  if (!moments.length) return null;
  return (
    <div>
      <h3 class="caption">{t("replays.moments")}</h3>
      <ol class="moments">
        {moments.map(({ played, at_ms, took_ms, text }) => (
          <li key={`${played} ${text}`}>
            <Jump to={played} onJump={onJump}>
              <span class="soft figure">{clockTime(at_ms)} </span>
              <span class="jump-name">{text}</span>
              <b class="figure"> {span(Math.max(1, Math.floor(took_ms / 1000)))}</b>
            </Jump>
          </li>
        ))}
      </ol>
    </div>
  );
}

function Jump(props: { to: number | undefined; children: ComponentChildren } & Jumping) {
  const { to, onJump, children } = props;
  return onJump && to !== undefined ? (
    <button type="button" class="jump" onClick={() => onJump(to)}>
      {children}
    </button>
  ) : (
    <span class="jump">{children}</span>
  );
}

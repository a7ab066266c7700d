import "./daily.css";
import { counts, dotted, score } from "../../game/runWords";
import { enterRoom } from "../../session/enterRoom";
import { Button } from "../../ui/Button";
import { DeadEnd } from "../../ui/DeadEnd";
import { Page } from "../../ui/Page";
import { Figures, Folded, Missing, Section } from "../../ui/sections";
import type { BoardPage, DailyDay, EndedRace, Outcome } from "../../wire/api";
import { useApi } from "../../wire/http";
import { useLive } from "../../wire/useLive";
import { date, span } from "../../words/format";
import { t } from "../../words/wording";
import { Entries } from "../boards/Entries";
import { Picture, ShareButton } from "../room/results/DailyShare";
import { rankInWords } from "../room/results/shareText";
import { Calendar } from "./Calendar";
import { useDay, useTimeToNextDeal } from "./useDay";

const TOP = 5;

export default function DailyPage({ day }: { day?: string }) {
  // The server reads the day, and says what is wrong with it. "calendar" is another route there.
  if (day !== "calendar") return <Daily asked={day} />;
  return <DeadEnd text={t("reasons.no_such_day")} />;
}

function Daily({ asked }: { asked?: string }) {
  const { reply: day, ...asking } = useDay(asked);
  if (!day) return <Missing {...asking} />;
  const { streak, attempt } = day;
  return (
    <Page title={t("room.kind_daily")}>
      <header class="banner daily-banner panel felt">
        <div class="stack">
          <div>
            <p class="daily-date">{date(day.day, "full")}</p>
            <h1>{t("room.kind_daily")}</h1>
          </div>
          {attempt.result ? <Result day={day} result={attempt.result} /> : <Start day={day} />}
        </div>
        <NextDeal day={day} />
      </header>
      <div class="columns">
        <Board day={day} />
        <Folded>
          <Section title={t("daily.your_days")} open={day.day !== day.today}>
            <Figures
              figures={[
                [t("daily.streak"), streak.current],
                [t("daily.longest"), streak.longest],
                [t("daily.days_played"), streak.days_played],
              ]}
            />
            <Calendar shown={day} />
          </Section>
        </Folded>
      </div>
    </Page>
  );
}

function Start({ day: { day, today, attempt, rules, won_later } }: { day: DailyDay }) {
  if (attempt.room) {
    return (
      <>
        <p>{t("daily.running")}</p>
        <Button look="primary large" href={`/r/${attempt.room}`}>
          {t("home.back_to_game")}
        </Button>
      </>
    );
  }
  if (day !== today || attempt.state === "ended") {
    return (
      <>
        {day !== today && <p>{t(won_later ? "daily.won_later" : "daily.missed")}</p>}
        <Button look="primary large" onPress={() => enterRoom({ type: "play_daily", day })}>
          {t("daily.practise")}
        </Button>
      </>
    );
  }
  return (
    <>
      <ol class="guide">
        <li>{t("daily.rule_same")}</li>
        <li>{t("daily.rule_once", { time: span(rules?.time_limit ?? 0) })}</li>
        <li>{t("daily.rule_places")}</li>
      </ol>
      <Button look="primary large" onPress={() => enterRoom({ type: "play_daily" })}>
        {t("daily.play")}
      </Button>
    </>
  );
}

function Result({ day, result }: { day: DailyDay; result: Outcome }) {
  return (
    <>
      <section class="daily-result" aria-label={t("daily.your_result")}>
        <b>{score(result)}</b>
        <strong>{rankInWords(day) ?? <OffBoard result={result} />}</strong>
        <p class="soft">{dotted(...counts(result))}</p>
        <Picture day={day} />
      </section>
      <div class="row even wide">
        <ShareButton look="primary" day={day} result={result} />
        <Button icon="cards" onPress={() => enterRoom({ type: "play_daily", day: day.day })}>
          {t("daily.practise_again")}
        </Button>
        <Button icon="review" href={`/races/${result.race}/review/${result.seat}`}>
          {t("room.review")}
        </Button>
      </div>
    </>
  );
}

function OffBoard({ result }: { result: Outcome }) {
  const { reply: race } = useApi<EndedRace>(result.cards ? `/api/races/${result.race}` : null);
  if (!result.cards) return t("daily.off_board_no_card");
  return t(race?.results[0]?.too_fast ? "daily.off_board_too_fast" : "daily.off_board");
}

function NextDeal({ day }: { day: DailyDay }) {
  const time = useTimeToNextDeal(day);
  return (
    <p class="next-deal soft">
      {day.day === day.today ? (
        <>
          {day.streak.current > 1 && (
            <strong>{t("statistics.streak", { count: day.streak.current })}</strong>
          )}
          {t("daily.next_deal")}{" "}
          <b class="figure" role="timer">
            {time}
          </b>
        </>
      ) : (
        <a href="/daily">{t("daily.to_today")}</a>
      )}
    </p>
  );
}

function Board({ day: { day, today } }: { day: DailyDay }) {
  const { reply: page } = useLive<BoardPage>(`/api/leaderboards/daily?day=${day}&limit=${TOP}`);
  const isToday = day === today;
  return (
    <Section
      title={t(isToday ? "daily.board_today" : "daily.board_past")}
      empty={page?.total === 0 && t(isToday ? "boards.empty_daily" : "boards.empty_past")}
    >
      {page && <Entries board="daily" entries={page.entries} own={page.own} />}
      <div class="row even wide">
        <Button
          look="quiet compact"
          icon="board"
          href={`/boards/daily${isToday ? "" : `?day=${day}`}`}
        >
          {t("daily.whole_board")}
        </Button>
      </div>
    </Section>
  );
}

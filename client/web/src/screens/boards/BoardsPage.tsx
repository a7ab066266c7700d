import { dotted, drawInWords } from "../../game/runWords";
import { enterRoom } from "../../session/enterRoom";
import { Button } from "../../ui/Button";
import { DeadEnd } from "../../ui/DeadEnd";
import { Fold } from "../../ui/Fold";
import { Page } from "../../ui/Page";
import { Rose } from "../../ui/Rose";
import { Download } from "../../ui/sections";
import type { BoardPage, DailyDay } from "../../wire/api";
import { useApi } from "../../wire/http";
import { me } from "../../wire/me";
import { CUT_OFF, explain } from "../../wire/refused";
import { useLive } from "../../wire/useLive";
import { t } from "../../words/wording";
import { decimalMark } from "./decimalMark";
import { type BoardName, Entries } from "./Entries";
import { Filters, RuleFilters } from "./Filters";
import { FILTERS, inLink, type Query, show, withQuery } from "./query";
import { BOARDS, Tabs } from "./Tabs";

const PAGE_SIZE = 20;

export default function BoardsPage({ name = "wins" }: { name?: string }) {
  const board = BOARDS.find((each) => each === name);
  if (!board) return <DeadEnd text={t("reasons.no_such_board")} />;
  return (
    <Page title={`${t(`boards.${board}`)} · ${t("room.boards")}`}>
      <Tabs here={board} />
      <Board board={board} />
    </Page>
  );
}

function Board({ board }: { board: BoardName }) {
  const path = `/api/leaderboards/${board}`;
  const filters = inLink(FILTERS[board]);
  const place = inLink(["offset", "around"]);
  const { reply: page, fault } = useLive<BoardPage>(
    withQuery(path, { ...filters, ...place, limit: String(PAGE_SIZE) }),
  );
  return (
    <div class="board">
      <div class="board-filters stack">
        <p class="soft">
          {dotted(
            board === "fastest" && drawInWords(filters.draw === "1" ? 1 : 3),
            t(`boards.about_${board}`),
          )}
        </p>
        <Filters board={board} shownDay={page?.day ?? undefined} />
      </div>
      <section class="board-list panel stack" aria-label={t(`boards.${board}`)}>
        {page && page.entries.length > 0 && <Listing page={page} />}
        {page?.total === 0 && <Invitation board={board} day={filters.day} />}
        {(page ? page.total > 0 && !page.entries.length : Boolean(fault)) && (
          <div class="invitation">
            <p>{page ? t("boards.past_end") : explain(fault)}</p>
            {fault !== CUT_OFF && <Button href={`/boards/${board}`}>{t("boards.to_top")}</Button>}
          </div>
        )}
        {me.value && page && page.total > 0 && !page.own && !place.around && (
          <p class="soft small">{t("boards.not_on_board")}</p>
        )}
      </section>
      {(board === "fastest" || Boolean(page?.total)) && (
        <Fold
          key={board}
          title={t("room.more_choices")}
          open={Boolean(filters.difficulty || filters.undo)}
        >
          {board === "fastest" && <RuleFilters />}
          <Download
            href={withQuery(`${path}.csv`, { ...filters, decimal: decimalMark() })}
            file={`kabal-${board}.csv`}
            text={t("boards.csv")}
          />
        </Fold>
      )}
    </div>
  );
}

function Listing({ page: { board, entries, own, offset, total } }: { page: BoardPage }) {
  const last = offset + entries.length;
  const isElsewhere = own && !entries.some(({ player }) => player === own.player);
  const go = (change: Query) => () => {
    show(board, change);
    scrollTo(0, 0);
  };
  const from = (start: number) => go({ offset: start > 0 ? String(start) : "" });
  return (
    <>
      {(isElsewhere || offset > 0) && (
        <div class="row even wide">
          {offset > 0 && (
            <Button look="compact" icon="crown" onPress={from(0)}>
              {t("boards.to_top")}
            </Button>
          )}
          {isElsewhere && (
            <Button look="compact" icon="person" onPress={go({ around: own.player })}>
              {t("boards.around_me")}
            </Button>
          )}
        </div>
      )}
      <Entries board={board} entries={entries} own={own} />
      {entries.length < total && (
        <div class="row apart">
          <Button
            icon="back"
            repeats
            label={t("boards.earlier")}
            disabled={offset === 0}
            onPress={from(offset - PAGE_SIZE)}
          />
          <p class="soft small figure">
            {t("boards.range", { first: offset + 1, last, count: total })}
          </p>
          <Button
            icon="arrow"
            repeats
            label={t("boards.later")}
            disabled={last >= total}
            onPress={from(last)}
          />
        </div>
      )}
    </>
  );
}

function Invitation({ board, day }: { board: BoardName; day?: string }) {
  const { reply: today, fault } = useApi<DailyDay>(day ? "/api/daily" : null);
  if (day && !today && !fault) return null;
  const isPast = day && day !== today?.day;
  return (
    <div class="invitation">
      <Rose />
      <p>{t(isPast ? "boards.empty_past" : `boards.empty_${board}`)}</p>
      {board === "daily" ? (
        <Button look="primary" icon="calendar" href="/daily">
          {t("daily.to_today")}
        </Button>
      ) : (
        <Button look="primary" icon="invite" onPress={() => enterRoom({ type: "create_room" })}>
          {t("room.race_friends")}
        </Button>
      )}
    </div>
  );
}

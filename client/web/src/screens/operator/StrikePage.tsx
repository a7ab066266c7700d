import "./operator.css";
import "./words";
import { dotted, score } from "../../game/runWords";
import { Button } from "../../ui/Button";
import { isolated, nameOf } from "../../ui/Name";
import { notify } from "../../ui/notices";
import { Page } from "../../ui/Page";
import type { CountedRace, CountedSeat } from "../../wire/api";
import { ordinal } from "../../words/format";
import { t } from "../../words/wording";
import { act, FactsSection, moment } from "./facts";
import { OperatorOnly } from "./OperatorOnly";

export default function StrikePage({ id }: { id: string }) {
  return (
    <OperatorOnly>
      <Page title={t("access.strike")}>
        <div class="operator-race stack">
          <h1>{t("access.strike")}</h1>
          <p class="soft">{t("operator.strike_note")}</p>
          <FactsSection<CountedRace> title={t("room.results")} path={`races/${id}`}>
            {({ seats, started_at }) => (
              <>
                <p class="soft small">{moment(started_at)}</p>
                <ul class="operator-rows">
                  {seats.map((seat) => (
                    <Seat key={seat.seat} race={id} seat={seat} />
                  ))}
                </ul>
              </>
            )}
          </FactsSection>
          <div class="row even wide">
            <Button href={`/races/${id}`}>{t("replays.title")}</Button>
            <Button href="/operator">{t("access.operator")}</Button>
          </div>
        </div>
      </Page>
    </OperatorOnly>
  );
}

function Seat({ race, seat }: { race: string; seat: CountedSeat }) {
  const { struck, place } = seat;
  const name = isolated(seat.name);
  const change = async () => {
    await act(`races/${race}/struck/${seat.seat}`, struck ? "DELETE" : "PUT");
    notify(t("operator.boards_follow"));
  };
  return (
    <li>
      <div>
        <b>
          <bdi>{nameOf(seat.name)}</bdi>
        </b>
        <span class="soft">
          {dotted(struck ? t("operator.struck") : place && ordinal(place), score(seat))}
        </span>
      </div>
      <Button
        look={struck ? "compact" : "compact danger"}
        label={t(struck ? "operator.restore_of" : "operator.strike_of", { name })}
        onPress={change}
      >
        {t(struck ? "operator.restore" : "operator.strike")}
      </Button>
    </li>
  );
}

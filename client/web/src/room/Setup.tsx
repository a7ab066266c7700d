/** The rules and the deal of the next race: the host sets them, and the others read them. */

import { useState } from "preact/hooks";
import { span } from "../format";
import { Choice, Switch } from "../frame/Choice";
import { difficultyInWords, dotted, isOwnDeal, isTooShort, unrankedInWords } from "../runWords";
import { ask } from "../session/ask";
import { iAmHost } from "../session/state";
import { request } from "../wire/connection";
import type { DealSource, RaceState, RoomState, Rules } from "../wire/messages";
import { modeOf } from "../wire/modes";
import { explain, Refused } from "../wire/refused";
import { t } from "../wording";

export const DIFFICULTIES = ["easy", "medium", "hard", "any"] as const;
const TIME_LIMITS = [180, 300, 600, 1200, 1800];
/** Room for a deck with comments, and too little to burst a frame. */
const LONGEST_DECK = 4000;

type Played = Pick<RaceState, "rules" | "unranked"> & Partial<Pick<RaceState, "results">>;

/** What a race is played under, and whether it counts. */
export function RulesSummary({ race }: { race: Played }) {
  const unranked = race.unranked ?? (isTooShort(race.results) && "too_short");
  return (
    <p class="soft small">
      {unranked !== "practice" && `${rulesInWords(race.rules, isOwnDeal(race.unranked))} · `}
      {unranked ? unrankedInWords(unranked) : t("room.ranked")}
    </p>
  );
}

function rulesInWords({ difficulty, time_limit, undo }: Rules, ownDeal: boolean): string {
  const undoing = t(undo ? "room.undo_on" : "room.undo_off");
  return dotted(!ownDeal && difficultyInWords(difficulty), span(time_limit), undoing);
}

export function Setup({ room }: { room: RoomState }) {
  const { rules } = room;
  const change = (part: Partial<Rules>) => ask({ type: "configure", rules: { ...rules, ...part } });
  const limits = [...new Set([...TIME_LIMITS, rules.time_limit])].sort((a, b) => a - b);
  const promise = room.deal === "fresh" && (
    <p class="soft small">{t(rules.difficulty === "any" ? "room.unchecked" : "room.winnable")}</p>
  );
  if (!iAmHost.value) {
    return (
      <section class="setup panel stack">
        <h2>{t("room.setup")}</h2>
        <p>{rulesInWords(rules, room.deal === "seed" || room.deal === "deck")}</p>
        {promise}
      </section>
    );
  }
  return (
    <section class="setup panel stack">
      <h2>{t(modeOf(room).is_solo ? "room.next_deal" : "room.setup")}</h2>
      <Choice
        label={t("room.difficulty")}
        options={DIFFICULTIES.map((each) => [each, t(`room.difficulty_${each}`)] as const)}
        value={rules.difficulty}
        onChange={(difficulty) => change({ difficulty })}
      />
      {promise}
      {modeOf(room).is_against_the_clock && (
        <Choice
          label={t("room.time_limit")}
          options={limits.map((each) => [each, span(each)] as const)}
          value={rules.time_limit}
          onChange={(time_limit) => change({ time_limit })}
        />
      )}
      <Deal key={room.race?.id} room={room} />
      <Switch label={t("room.allow_undo")} on={rules.undo} onChange={(undo) => change({ undo })} />
    </section>
  );
}

function Deal({ room }: { room: RoomState }) {
  const [source, setSource] = useState(room.deal);
  const sources: DealSource[] = ["fresh", "seed", "deck"];
  if (room.race) sources.splice(1, 0, "repeat");
  const choose = (chosen: DealSource) => {
    setSource(chosen);
    if (chosen === "fresh" || chosen === "repeat") {
      ask({ type: "configure", deal: { source: chosen } });
    }
  };
  return (
    <>
      <Choice
        label={t("room.deal")}
        options={sources.map((each) => [each, t(`room.deal_${each}`)] as const)}
        value={source}
        onChange={choose}
      />
      {(source === "seed" || source === "deck") && (
        <OwnDeal key={source} source={source} inUse={source === room.deal} />
      )}
    </>
  );
}

function OwnDeal({ source, inUse }: { source: "seed" | "deck"; inUse: boolean }) {
  const [fault, setFault] = useState<unknown>(null);
  const use = (form: HTMLFormElement) => {
    const text = String(new FormData(form).get("text"));
    if (!text) return;
    request({ type: "configure", deal: { source, text } }).then(() => setFault(null), setFault);
  };
  const field = { name: "text", required: true, spellcheck: false, "aria-invalid": !!fault };
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        use(event.currentTarget);
      }}
      // Also on leaving the field, for a host who types and goes straight to the start button.
      onChange={(event) => use(event.currentTarget)}
    >
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is chosen just below */}
      <label class="field">
        {t(`room.own_${source}`)}
        {source === "seed" ? (
          <input {...field} autocapitalize="off" autocomplete="off" />
        ) : (
          <textarea {...field} rows={4} maxLength={LONGEST_DECK} placeholder="7H KS 10D AC …" />
        )}
      </label>
      {fault ? (
        <p class="fault" role="alert">
          {explain(fault)} <span lang="en">{fault instanceof Refused && fault.detail}</span>
        </p>
      ) : (
        inUse && <p class="soft small">{t(`room.${source}_in_use`)}</p>
      )}
      <button type="submit" class="button">
        {t(`room.use_${source}`)}
      </button>
    </form>
  );
}

/** The host's choice of cards. Until a seed or a deck has been accepted, new cards are dealt. */

import { useState } from "preact/hooks";
import { trimmed } from "../../../browser/typed";
import { ask } from "../../../session/ask";
import { Choice } from "../../../ui/Choice";
import { request } from "../../../wire/connection";
import type { DealSource, RoomState } from "../../../wire/messages";
import { explain } from "../../../wire/refused";
import { t } from "../../../words/wording";

/** Room for a deck with comments, and too little to burst a frame. */
const LONGEST_DECK = 4000;
const EMPTY = Symbol();

type OwnSource = "seed" | "deck";

/** The server never gives the text back, and closing the dialog must not lose it. */
const drafts = { seed: "", deck: "" };

export function Deal({ room, onChosen }: { room: RoomState; onChosen(): void }) {
  const [source, setSource] = useState(room.deal);
  const sources: DealSource[] = ["fresh", "seed", "deck"];
  if (room.race) sources.splice(1, 0, "repeat");
  const choose = (chosen: DealSource) => {
    setSource(chosen);
    ask({ type: "configure", deal: { source: chosen === "repeat" ? chosen : "fresh" } });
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
        <OwnDeal key={source} source={source} inUse={source === room.deal} onChosen={onChosen} />
      )}
    </>
  );
}

function OwnDeal(props: { source: OwnSource; inUse: boolean; onChosen(): void }) {
  const { source, inUse, onChosen } = props;
  const [fault, setFault] = useState<unknown>(null);
  const submit = (event: Event) => {
    event.preventDefault();
    const typed = drafts[source];
    if (!trimmed(typed)) return setFault(EMPTY);
    const text = source === "seed" ? trimmed(typed) : typed;
    request({ type: "configure", deal: { source, text } }).then(onChosen, setFault);
  };
  const field = {
    defaultValue: drafts[source],
    spellcheck: false,
    "aria-invalid": !!fault,
    onInput: ({ target }: Event) => (drafts[source] = (target as HTMLInputElement).value),
  };
  return (
    <form class="stack" onSubmit={submit}>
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
          {fault === EMPTY ? t(`room.${source}_missing`) : explain(fault)}
        </p>
      ) : (
        inUse && <p class="soft small">{t(`room.${source}_in_use`)}</p>
      )}
      <button type="submit" class="button primary">
        {t(`room.use_${source}`)}
      </button>
    </form>
  );
}

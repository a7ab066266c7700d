/** The host's choice of cards. What is shown here is what is dealt, or else no race starts. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { trimmed } from "../../../browser/typed";
import { ask } from "../../../session/ask";
import { myMember } from "../../../session/state";
import { Choice } from "../../../ui/Choice";
import { request } from "../../../wire/connection";
import type { AnyRequest, DealSource, RoomState } from "../../../wire/messages";
import { explain } from "../../../wire/refused";
import { t } from "../../../words/wording";

/** Room for a deck with comments, and too little to burst a frame. */
const LONGEST_DECK = 4000;
const EMPTY = Symbol();

/** Set while a field for a seed or a deck is on the page. False if its text cannot be dealt. */
let sendOwnDeal: (() => Promise<boolean>) | null = null;

/** Send a request that may start a race, unless the host's own cards cannot be dealt. */
export async function withShownDeal(message: AnyRequest): Promise<void> {
  if (!sendOwnDeal || (await sendOwnDeal())) await request(message);
}

export function Deal({ room }: { room: RoomState }) {
  const [source, setSource] = useState(room.deal);
  const sources: DealSource[] = ["fresh", "seed", "deck"];
  if (room.race) sources.splice(1, 0, "repeat");
  const choose = (chosen: DealSource) => {
    setSource(chosen);
    if (chosen === "seed" || chosen === "deck") holdBack();
    else ask({ type: "configure", deal: { source: chosen } });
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

/** Until there are cards to deal, neither earlier ones nor the host's vote may start a race. */
function holdBack(): void {
  if (myMember.peek()?.wants_rematch) ask({ type: "withdraw_vote" });
  ask({ type: "configure", deal: { source: "fresh" } });
}

function OwnDeal({ source, inUse }: { source: "seed" | "deck"; inUse: boolean }) {
  const [fault, setFault] = useState<unknown>(null);
  const form = useRef<HTMLFormElement>(null);
  // The server never gives the text back, so after a reload the field is empty and yet in use.
  const isFromBefore = useRef(inUse);
  const send = async () => {
    if (isFromBefore.current) return true;
    const text = form.current?.querySelector<HTMLInputElement>("[name]")?.value ?? "";
    try {
      if (!trimmed(text)) throw EMPTY;
      const typed = source === "seed" ? trimmed(text) : text;
      await request({ type: "configure", deal: { source, text: typed } });
      setFault(null);
      return true;
    } catch (refusal) {
      setFault(refusal);
      if (form.current) holdBack();
      return false;
    }
  };
  useLayoutEffect(() => {
    sendOwnDeal = async () => {
      if (await send()) return true;
      form.current?.closest("details")?.setAttribute("open", "");
      form.current?.querySelector<HTMLElement>("[name]")?.focus();
      form.current?.scrollIntoView({ block: "center" });
      return false;
    };
    return () => {
      sendOwnDeal = null;
    };
  }, []);
  const field = { name: "text", spellcheck: false, "aria-invalid": !!fault };
  return (
    <form
      ref={form}
      class="stack"
      onInput={() => (isFromBefore.current = false)}
      onChange={send}
      onSubmit={(event) => {
        event.preventDefault();
        send();
      }}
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
          {fault === EMPTY ? t(`room.${source}_missing`) : explain(fault)}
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

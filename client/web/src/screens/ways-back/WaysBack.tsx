/** The three ways back to one's player, offered wherever a name is asked. */

import "./ways-back.css";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Named } from "../../ui/Name";
import { useForm } from "../../ui/useForm";
import type { Answer, Asked } from "../../wire/api";
import { api } from "../../wire/http";
import { wayBackAsked } from "../../wire/me";
import { explain, isRefusal } from "../../wire/refused";
import { t } from "../../words/wording";
import { fetchAnswer, redeem } from "./signIn";

const ASK_EVERY_MS = 2000;

export interface WaysBackProps {
  /** A name that was typed, and that a player has already. */
  known?: string;
  /** They have that name too, and are someone else. */
  onNew?(): unknown;
  onBack?(): void;
  onCancel?(): void;
}

export default function WaysBack({ known, onNew, onBack, onCancel }: WaysBackProps) {
  const [step, setStep] = useState<"known" | "paste" | "ask">(known ? "known" : "paste");
  const asked = wayBackAsked.value;
  if (step === "known" && known) {
    return (
      <Step key={step}>
        <p tabIndex={-1}>
          <Named text={t("back.known")} label={known} />
        </p>
        <Button look="primary large" onPress={() => setStep("paste")}>
          {t("back.known_yes")}
        </Button>
        <Button onPress={onNew}>{t("back.known_no")}</Button>
        <Button look="quiet" onPress={onCancel}>
          {t("back.back")}
        </Button>
      </Step>
    );
  }
  if (asked) return <Waiting key={asked.secret} asked={asked} onBack={onBack} />;
  if (step === "ask") {
    const ask = async (name: string) => {
      wayBackAsked.value = await api<Asked>("/api/way-back", "POST", { name });
    };
    return (
      <Step key={step}>
        <p class="soft">{t("back.ask_note")}</p>
        <OneField label={t("back.old_name")} action={t("back.ask")} text={known} send={ask} />
        <Button look="quiet" onPress={() => setStep("paste")}>
          {t("back.back")}
        </Button>
      </Step>
    );
  }
  return (
    <Step key={step}>
      <p class="soft">{t("back.code_note")}</p>
      <p class="soft">{t("back.link_note")}</p>
      <OneField
        label={t("back.code_or_link")}
        action={t("back.go")}
        send={(secret) => redeem(secret).then(onBack)}
      />
      <Button onPress={() => setStep("ask")}>{t("back.neither")}</Button>
      {onCancel && (
        <Button look="quiet" onPress={onCancel}>
          {t("back.back")}
        </Button>
      )}
    </Step>
  );
}

/** Takes the focus, since what had it is gone. */
function Step({ children }: { children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.querySelector<HTMLElement>("input, [tabindex]")?.focus(), []);
  return (
    <div ref={box} class="stack ways-back">
      {children}
    </div>
  );
}

interface FieldProps {
  label: string;
  action: string;
  text?: string;
  send(text: string): Promise<unknown>;
}

function OneField({ label, action, text, send }: FieldProps) {
  const { fault, busy, note, field, onSubmit } = useForm(send);
  const isWrong = isRefusal(fault, "bad_link");
  return (
    <form class="stack" onSubmit={onSubmit}>
      <label class="field">
        {label}
        <input
          {...field}
          dir="auto"
          defaultValue={text}
          autocomplete="off"
          autocorrect="off"
          spellcheck={false}
          enterkeyhint="go"
          maxLength={500}
          required
        />
      </label>
      <p id={note} class="fault" aria-live="polite">
        {isWrong ? t("back.wrong") : fault !== null && explain(fault)}
      </p>
      <button type="submit" class="button primary large" aria-busy={busy}>
        {action}
      </button>
    </form>
  );
}

function Waiting({ asked, onBack }: { asked: Asked; onBack?(): void }) {
  const [state, setState] = useState<Answer["state"]>("waiting");
  useEffect(() => {
    let [timer, isShown] = [0, true];
    const look = async () => {
      const answer = await fetchAnswer(asked).catch(() => "waiting" as const);
      if (answer === "approved") onBack?.();
      else if (answer !== "waiting") setState(answer);
      else if (isShown) timer = window.setTimeout(look, ASK_EVERY_MS);
    };
    look();
    return () => {
      isShown = false;
      clearTimeout(timer);
    };
  }, []);
  const forget = () => {
    wayBackAsked.value = null;
  };
  const isWaiting = state === "waiting";
  return (
    <Step>
      <p tabIndex={-1} aria-live="polite">
        {t(isWaiting ? "back.waiting" : state === "declined" ? "back.declined" : "back.expired")}
      </p>
      {isWaiting && (
        <>
          <p class="ways-back-code" translate={false}>
            {asked.number}
          </p>
          <p class="soft small">{t("back.waiting_note")}</p>
        </>
      )}
      <Button look={isWaiting ? "quiet" : "primary"} onPress={forget}>
        {t(isWaiting ? "back.stop_waiting" : "back.back")}
      </Button>
    </Step>
  );
}

/** What the pages beyond the room share: boards, the daily, groups, players and replays. */

import "./sections.css";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect } from "preact/hooks";
import { later } from "../browser/timeout";
import { CUT_OFF, explain, Refused } from "../wire/refused";
import { isFinal } from "../wire/useLive";
import { t } from "../words/wording";
import { Button } from "./Button";
import { DeadEnd } from "./DeadEnd";
import { Fold } from "./Fold";
import { Page } from "./Page";

const RETRY_MS = 3000;

/** A page whose reply has not come yet, or will not. */
export function Missing({ fault, reload }: { fault: unknown; reload(): void }) {
  // Only a lost connection is tried again unasked: a refusal may have spent a quota.
  useEffect(() => {
    if (fault && !(fault instanceof Refused)) return later(RETRY_MS, reload);
  }, [fault]);
  if (!fault) return <Page />;
  if (isFinal(fault)) return <DeadEnd text={explain(fault)} />;
  return (
    <DeadEnd title={t("room.cannot_show")} text={explain(fault)}>
      {fault !== CUT_OFF && (
        <Button look="primary large" onPress={reload}>
          {t("room.try_again")}
        </Button>
      )}
    </DeadEnd>
  );
}

const IsFolded = createContext(false);

/** One panel in which each `Section` is a row that opens on a tap. */
export function Folded({ children }: { children: ComponentChildren }) {
  return (
    <div class="folded panel">
      <IsFolded.Provider value={true}>{children}</IsFolded.Provider>
    </div>
  );
}

interface SectionProps {
  title: string;
  /** Beside the title. */
  action?: ComponentChildren;
  /** Said in place of the content. */
  empty?: string | false;
  /** Whether it starts unfolded, inside `Folded`. */
  open?: boolean;
  children?: ComponentChildren;
}

export function Section({ title, action, empty, open, children }: SectionProps) {
  const content = empty ? <p class="soft">{empty}</p> : children;
  if (useContext(IsFolded)) {
    return (
      <section aria-label={title}>
        <Fold title={title} open={open}>
          {action}
          {content}
        </Fold>
      </section>
    );
  }
  return (
    <section class="section panel stack" aria-label={title}>
      <header class="row apart">
        <h2>{title}</h2>
        {action}
      </header>
      {content}
    </section>
  );
}

export type Fact = [name: string, value: ComponentChildren];

/** Rows with a name at one end and its value at the other. */
export function Facts({ facts }: { facts: Fact[] }) {
  return <Pairs look="facts" pairs={facts} />;
}

export function Figures({ figures }: { figures: Fact[] }) {
  return <Pairs look="figures" pairs={figures} />;
}

function Pairs({ look, pairs }: { look: string; pairs: Fact[] }) {
  return (
    <dl class={look}>
      {pairs.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd class="figure">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Download({ href, file, text }: Record<"href" | "file" | "text", string>) {
  return (
    <a class="button" href={href} download={file}>
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d="M12 4v11m-4-4 4 4 4-4M5 20h14" />
      </svg>
      {text}
    </a>
  );
}

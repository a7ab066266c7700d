/** What every section does: read its facts, act, and say why there is nothing to show. */

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Section } from "../../ui/sections";
import { api } from "../../wire/http";
import { operatorDevice } from "../../wire/me";
import { explain, isRefusal } from "../../wire/refused";
import { useLive } from "../../wire/useLive";
import { dateLocale } from "../../words/format";
import { activeLanguage, t } from "../../words/wording";

// Rooms and players are found by reading every key, so the page asks seldom.
const EVERY_MS = 20_000;

const actionsDone = signal(0);

/** Do something at a path below /api/operator. Every section then reads its facts again. */
export async function act<Reply>(path: string, method: string, body?: object): Promise<Reply> {
  try {
    return await api<Reply>(`/api/operator/${path}`, method, body);
  } finally {
    actionsDone.value++;
  }
}

/** The reply from a path below /api/operator, kept fresh. It stays while the next is fetched. */
export function useFacts<Reply>(path: string): { facts?: Reply; fault?: unknown } {
  const { reply, fault, reload } = useLive<Reply>(`/api/operator/${path}`, EVERY_MS);
  const last = useRef({ reply, actionsDone: actionsDone.peek() });
  // Old facts would hide that the store is away.
  last.current.reply = fault ? undefined : (reply ?? last.current.reply);
  useEffect(() => {
    if (last.current.actionsDone !== actionsDone.value) reload();
    last.current.actionsDone = actionsDone.value;
  }, [actionsDone.value]);
  useEffect(() => {
    if (isRefusal(fault, "not_operator")) operatorDevice.value = null;
  }, [fault]);
  return { facts: last.current.reply, fault };
}

interface Props<Reply> {
  title: string;
  path: string;
  children(facts: Reply): ComponentChildren;
}

/** A section that is drawn from one reply. */
export function FactsSection<Reply>({ title, path, children }: Props<Reply>) {
  const { facts, fault } = useFacts<Reply>(path);
  return (
    <Section title={title} empty={!facts && (fault ? explain(fault) : t("operator.loading"))}>
      {facts && children(facts)}
    </Section>
  );
}

export function moment(at: number): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return new Date(at).toLocaleString(dateLocale(), style);
}

export function figure(count: number): string {
  return count.toLocaleString(activeLanguage.value, { maximumFractionDigits: 1 });
}

export function megabytes(bytes: number): string {
  return `${figure(Math.max(0.1, bytes / 1e6))} MB`;
}

import { effect } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { later } from "../browser/timeout";
import { doubtServer, isReachable } from "../wire/reach";
import { loadLaterWords } from "../words/wording";

const RETRY_MS = 2000;

/** A part that is fetched, with its words, when it is first drawn. */
export function whenNeeded<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
) {
  let Loaded: ComponentType<Props> | undefined;
  const loadWithWords = async () => {
    Loaded = (await Promise.all([load(), loadLaterWords()]))[0].default;
    return true;
  };
  return function Part(props: Props) {
    usePart(Loaded ? null : loadWithWords);
    return Loaded ? <Loaded {...props} /> : null;
  };
}

/** What `load` gives, and whether it has failed. It is tried again while the server is in reach. */
export function usePart<Part>(load: (() => Promise<Part>) | null): [Part | undefined, boolean] {
  const [part, setPart] = useState<Part>();
  const [failures, setFailures] = useState(0);
  const isHopeless = failures > 0 && !isReachable.value;
  useEffect(() => {
    if (!load || part || isHopeless) return;
    const fail = () => doubtServer().then(() => setFailures(failures + 1));
    const attempt = () => void load().then(setPart, fail);
    return failures ? later(RETRY_MS, attempt) : attempt();
  }, [failures, isHopeless]);
  return [part, failures > 0];
}

/** Vite asks for a part's styles only once, and would draw it without them at the next try. */
export function fetchMissedStylesAgain(): void {
  const retry = ({ target }: Event) => {
    if (!(target instanceof HTMLLinkElement) || target.rel !== "stylesheet") return;
    const stop = effect(() => {
      if (!isReachable.value) return;
      return later(RETRY_MS / 2, () => {
        stop();
        target.replaceWith(target.cloneNode());
      });
    });
  };
  addEventListener("error", retry, true);
}

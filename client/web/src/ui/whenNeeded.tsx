import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { loadLaterWords } from "../words/wording";

const RETRY_MS = 2000;

/** A part that is fetched, with its words, when it is first drawn. */
export function whenNeeded<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
) {
  let Loaded: ComponentType<Props> | undefined;
  return function Part(props: Props) {
    const [tries, setTries] = useState(0);
    useEffect(() => {
      if (Loaded) return;
      const again = () => setTries(tries + 1);
      Promise.all([load(), loadLaterWords()]).then(
        ([chunk]) => {
          Loaded = chunk.default;
          again();
        },
        () => setTimeout(again, RETRY_MS),
      );
    }, [tries]);
    return Loaded ? <Loaded {...props} /> : null;
  };
}

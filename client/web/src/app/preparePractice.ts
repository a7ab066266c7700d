/** Practice is fetched before it is wanted, since by then the signal may be gone. */

import { effect } from "@preact/signals";
import { later } from "../browser/timeout";
import { outbox } from "../screens/practice/kept";
import { onStage } from "../ui/notices";
import { isReachable } from "../wire/reach";
import { loadPractice } from "./routes";

const IDLE_MS = 2000;

/** Once loaded, it keeps its stock of deals full and hands in the games that wait. */
export function preparePractice(): void {
  const stop = effect(() => {
    if (onStage.value || !isReachable.value) return;
    return later(outbox.now().length ? 0 : IDLE_MS, () => loadPractice().then(stop, () => {}));
  });
}

import { useEffect } from "preact/hooks";

/** A hidden tab loses its lock, and Safari gives one only after a touch or a key. */
const CHANCES = ["visibilitychange", "pointerup", "keydown"];

/** Keeps the screen on while `wanted`. Browsers offer this only over HTTPS and on localhost. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => (wanted && "wakeLock" in navigator ? keepAwake() : undefined), [wanted]);
}

function keepAwake(): () => void {
  let lock: Promise<WakeLockSentinel | undefined> | undefined;
  const lost = () => {
    lock = undefined;
    return undefined;
  };
  const ask = () => {
    if (lock || document.hidden) return;
    // A refusal, as when the battery is low, leaves the screen to sleep as usual.
    lock = navigator.wakeLock.request("screen").then((held) => {
      held.addEventListener("release", lost);
      return held;
    }, lost);
  };
  ask();
  for (const chance of CHANCES) document.addEventListener(chance, ask, true);
  return () => {
    for (const chance of CHANCES) document.removeEventListener(chance, ask, true);
    lock?.then((held) => held?.release());
  };
}

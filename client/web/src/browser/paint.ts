const waiting = new Set<() => void>();

/**
 * Puts off work until the next frame has been drawn, so that it costs a move no time.
 * A function that is already waiting runs only once.
 */
export function afterPaint(work: () => void): void {
  // No frame comes in a hidden tab.
  if (globalThis.document?.visibilityState !== "visible") setTimeout(runWaiting);
  else if (!waiting.size) requestAnimationFrame(() => setTimeout(runWaiting));
  waiting.add(work);
}

function runWaiting(): void {
  const due = [...waiting];
  waiting.clear();
  // Each on its own, so that a fault in one cannot cost another its turn.
  for (const work of due) queueMicrotask(work);
}

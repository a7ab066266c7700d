/** Puts off work until the next frame has been drawn, so that it costs a move no time. */
export function afterPaint(work: () => void): void {
  requestAnimationFrame(() => setTimeout(work));
}

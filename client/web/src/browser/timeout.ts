/** A timeout for an effect: it returns the function that cancels it. */
export function later(ms: number, action: () => unknown): () => void {
  const timer = setTimeout(action, ms);
  return () => clearTimeout(timer);
}

const LINES_KEPT = 8;

/** Say something to a screen reader. Each text is a line of its own, so a repeat is read too. */
export function announce(text: string): void {
  const region = globalThis.document?.getElementById("announcements");
  if (!region) return;
  const line = document.createElement("p");
  line.textContent = text;
  region.append(line);
  if (region.childElementCount > LINES_KEPT) region.firstElementChild?.remove();
}

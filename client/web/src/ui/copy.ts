import { t } from "../words/wording";
import { notify } from "./notices";

/** Copy text and say so. Plain http has no clipboard API, but the old command works there. */
export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(t("room.copied"));
  } catch {
    notify(t(copyByCommand(text) ? "room.copied" : "room.not_copied"));
  }
}

/** Open the device's share sheet, or copy where there is none. */
export async function share(text: string): Promise<void> {
  try {
    await navigator.share({ text });
  } catch (fault) {
    const cancelled = fault instanceof DOMException && fault.name === "AbortError";
    if (!cancelled) await copy(text);
  }
}

function copyByCommand(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const field = document.createElement("textarea");
  field.value = text;
  field.readOnly = true;
  field.className = "unseen";
  field.style.position = "fixed";
  // Nothing outside an open dialog can be selected.
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return copied;
}

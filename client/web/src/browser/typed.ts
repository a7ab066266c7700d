/** Tidying what people type or paste. A port of `kabal_protocol/typed.py`. */

const UNSEEN = "[\\s\u00ad\u061c\u200b\u200e\u200f\u202c\u2060\u2069\ufeff]+";
const ISOLATED = /^[\u202a\u202b\u202d\u2066-\u2068]+(.*)[\u202c\u2069]$/s;
const AFTER_A_LINK = [...".,;:!?…*\"'“”‘’«»<>(){}"].flatMap((mark) => [
  mark,
  encodeURIComponent(mark),
]);

/** Without the spaces and invisible marks at its ends. */
export function trimmed(text: string): string {
  const inner = text.trim().match(ISOLATED)?.[1] ?? text;
  return inner.replace(new RegExp(`^${UNSEEN}|${UNSEEN}$`, "g"), "");
}

/** A chat app may take a sentence's last marks for a part of the link. */
export function withoutPunctuation(link: string): string {
  const mark = AFTER_A_LINK.find((each) => link.endsWith(each));
  return mark ? withoutPunctuation(link.slice(0, -mark.length)) : link;
}

/** Of a room's link, or of a code in any case and with any spacing. */
export function roomCode(text: string): string {
  const code = text.match(/\/(?:r|tv)\/([a-z\d-]*)/i)?.[1] ?? text;
  return code.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
}

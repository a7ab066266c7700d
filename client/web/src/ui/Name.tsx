/** Names are the players' own text, in any script, and never turn the words around them. */

import type { RacerKind } from "../wire/messages";
import { t, tOr } from "../words/wording";

/** A player who has deleted their data has an empty name. */
export function nameOf(label: string): string {
  return label || t("room.former_player");
}

/** What `<bdi>` does, for a name in an attribute, a title or an option. */
export function isolated(label: string): string {
  return `\u2068${nameOf(label)}\u2069`;
}

/** A name for the middle of a sentence. A bot is always called one. */
export function called({ label, kind }: { label: string; kind: RacerKind }): string {
  return isolated(label) + (kind === "person" ? "" : ` (${tOr(`room.${kind}`, kind)})`);
}

/** A sentence whose `{name}` has been left unfilled. */
export function Named({ text, label }: { text: string; label: string }) {
  const [before, after] = text.split("{name}");
  return (
    <>
      {before}
      <bdi>{label || (before ? nameOf("").toLowerCase() : nameOf(""))}</bdi>
      {after}
    </>
  );
}

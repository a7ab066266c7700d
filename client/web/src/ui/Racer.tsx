import "./racer.css";
import type { RacerKind } from "../wire/messages";
import { t } from "../words/wording";
import { Icon } from "./Icon";
import { nameOf } from "./Name";

const COLOURS = 16;
const GREYS = 3;

/** A newer server may have more kinds of racer. They are tagged with its own word. */
const isProgram = (kind: RacerKind) => kind === "bot" || kind === "ghost";

/**
 * An id's last digit, so the same on every page. The server gives the digits out in turn, which
 * keeps a family apart. Bots and ghosts have greys of their own, and never take a person's colour.
 */
export function colourOf({ player }: { player: string }): number {
  const digit = Number.parseInt(player.slice(-1), COLOURS) || 0;
  return /^(bot|ghost):/.test(player) ? COLOURS + (digit % GREYS) : digit;
}

export const colourClass = (colour: number) => `colour-${colour}`;

/** A flag, or a letter with its marks, is several code points. Older browsers cannot tell. */
const letters = Intl.Segmenter && new Intl.Segmenter();

export function initialOf(name: string): string {
  const [first = "–"] = letters ? Array.from(letters.segment(name), (it) => it.segment) : name;
  return first.toUpperCase();
}

/** A round avatar in the racer's colour, with the racer's initial. */
export function Avatar({ who }: { who: { player: string; name: string; kind?: RacerKind } }) {
  const { name, kind = "person" } = who;
  return (
    <span class={`avatar ${colourClass(colourOf(who))}`} aria-hidden="true">
      {isProgram(kind) ? <Icon name={kind} /> : initialOf(name)}
    </span>
  );
}

interface NameProps {
  label: string;
  kind: RacerKind;
  /** For a place that may be too narrow for the tag's word. */
  hasIcon?: boolean;
}

/** A name, kept apart from the direction of the text around it. Only a person goes unlabelled. */
export function RacerName({ label, kind, hasIcon }: NameProps) {
  return (
    <span class="racer-name">
      <bdi translate={false}>{nameOf(label)}</bdi>
      {hasIcon && isProgram(kind) && <Icon name={kind} />}
      {kind !== "person" && <span class="tag">{isProgram(kind) ? t(`room.${kind}`) : kind}</span>}
    </span>
  );
}

import "./racer.css";
import type { RacerKind } from "../wire/messages";
import { t } from "../wording";
import { Icon } from "./Icon";

const YARNS = 8;

export const yarnClass = (yarn: number) => `yarn-${yarn % YARNS}`;

/** A round token in one of eight yarn colours, with the racer's initial. */
export function Token({ name, kind, yarn }: { name: string; kind: RacerKind; yarn: number }) {
  return (
    <span class={`token ${yarnClass(yarn)}`} aria-hidden="true">
      {kind === "person" ? [...name][0]?.toUpperCase() : <Icon name={kind} />}
    </span>
  );
}

/** A name, kept apart from the direction of the text around it. Only a person goes unlabelled. */
export function RacerName({ label, kind }: { label: string; kind: RacerKind }) {
  return (
    <span class="racer-name">
      <bdi>{label}</bdi>
      {kind !== "person" && <span class="tag">{t(`room.${kind}`)}</span>}
    </span>
  );
}

import "./fold.css";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  title: string;
  /** Whether it starts unfolded. */
  open?: boolean;
  onOpen?(): void;
  children: ComponentChildren;
}

/** What few people need, one tap deeper. */
export function Fold({ title, open, onOpen, children }: Props) {
  const [startsOpen] = useState(open);
  return (
    <details
      class="fold"
      onInvalidCapture={unfold}
      open={startsOpen}
      onToggle={(e) => e.currentTarget.open && onOpen?.()}
    >
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}

/** A browser cannot point at a bad field that is hidden, and its form would do nothing. */
function unfold({ currentTarget }: { currentTarget: HTMLDetailsElement }): void {
  currentTarget.open = true;
}

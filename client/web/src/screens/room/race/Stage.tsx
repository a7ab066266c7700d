import "./notes.css";
import "./stage.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { leftHanded } from "../../../browser/preferences";
import { Notices } from "../../../session/Notices";
import { onStage } from "../../../ui/notices";
import { useTitle } from "../../../ui/Page";
import { Reactions } from "../lobby/Reactions";
import { ThumbRow } from "./tableButtons";

interface Props {
  title: string;
  /** The clock, or what stands in its place. */
  heading: ComponentChildren;
  menu: ComponentChildren;
  rivals?: ComponentChildren;
  /** Hints and the like. They get room of their own, so that they cover nothing. */
  notes?: ComponentChildren;
  /** Small buttons beside the one for large print. */
  tools?: ComponentChildren;
  buttons: ComponentChildren;
  /** The table and whatever lies over it. */
  children: ComponentChildren;
}

/** The whole screen while cards are played. The table gets all that the slim edges leave. */
export function Stage({ title, heading, menu, rivals, notes, tools, buttons, children }: Props) {
  useTitle(title);
  useStage();
  return (
    <main class={`stage felt ${leftHanded.value ? "left-handed" : ""}`} onMouseDown={keepFocus}>
      <h1 class="unseen">{title}</h1>
      <div class="stage-table">{children}</div>
      <div class="stage-heading">
        {menu}
        {heading}
      </div>
      {rivals}
      <Reactions />
      <div class="stage-notes">
        <Notices />
        {notes}
      </div>
      <ThumbRow>{tools}</ThumbRow>
      <div class="stage-buttons">{buttons}</div>
    </main>
  );
}

/** For a screen that fills the window, and has its own place for notices. */
export function useStage(): void {
  useLayoutEffect(() => {
    onStage.value = true;
    return () => {
      onStage.value = false;
    };
  }, []);
}

/** A clicked button that took the focus would be pressed again by Space, which means draw. */
function keepFocus(event: MouseEvent): void {
  const button = (event.target as Element).closest("button");
  if (button && !button.closest("dialog")) event.preventDefault();
}

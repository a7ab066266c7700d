import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CardElements, type Scene } from "./cardElements";
import "../cards/cards.css";

/**
 * The 52 cards. They follow the signals that `scene` reads, with no render in between, so a move
 * reaches the page in the same call that made it.
 */
export function Cards({ scene }: { scene: () => Scene }) {
  const element = useRef<HTMLDivElement>(null);
  const cards = useRef<CardElements>(null);
  useLayoutEffect(() => {
    if (element.current) cards.current ??= new CardElements(element.current);
    return effect(() => cards.current?.draw(scene()));
  }, [scene]);
  return <div ref={element} class="table-cards" aria-hidden="true" />;
}

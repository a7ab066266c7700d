import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CardLayer, type Scene } from "./cardLayer";
import "../cards/cards.css";

/**
 * The 52 cards. They follow the signals that `scene` reads, with no render in between, so a move
 * reaches the page in the same call that made it.
 */
export function Cards({ scene }: { scene: () => Scene }) {
  const element = useRef<HTMLDivElement>(null);
  const cards = useRef<CardLayer>(null);
  useLayoutEffect(() => {
    if (element.current) cards.current ??= new CardLayer(element.current);
    return effect(() => cards.current?.draw(scene()));
  }, [scene]);
  return <div ref={element} class="table-cards" aria-hidden="true" />;
}

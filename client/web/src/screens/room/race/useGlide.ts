import { useLayoutEffect, useRef } from "preact/hooks";
import { reducedMotion } from "../../../browser/preferences";

/** When `order` changes, slides each child of the list from where it was to where it now is. */
export function useGlide(order: string, duration = 220) {
  const list = useRef<HTMLOListElement>(null);
  const spots = useRef(new WeakMap<Element, [number, number, number]>()).current;
  useLayoutEffect(() => {
    for (const lane of (list.current?.children ?? []) as Iterable<HTMLElement>) {
      const { offsetLeft: x, offsetTop: y, offsetWidth: width } = lane;
      const [wasX, wasY, wasWide] = spots.get(lane) ?? [x, y, width];
      spots.set(lane, [x, y, width]);
      // Another width means that the screen was turned, and nobody overtook.
      if (reducedMotion.peek() || wasWide !== width || (wasX === x && wasY === y)) continue;
      const translate = [`${wasX - x}px ${wasY - y}px`, "0 0"];
      lane.animate({ translate }, { duration, easing: "ease-out" });
    }
  }, [order]);
  return list;
}

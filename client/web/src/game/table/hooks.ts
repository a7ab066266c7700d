import type { ReadonlySignal, Signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { afterPaint } from "../../browser/paint";
import type { Size } from "./layout";

/** An element's size, or null while it has none. `latest` is kept at the last that it had. */
export function useSize(
  element: RefObject<HTMLElement | null>,
  latest?: Signal<Size>,
): Size | null {
  const [size, setSize] = useState<Size | null>(null);
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = box;
      const now = width && height ? { width, height } : null;
      if (latest && now) latest.value = now;
      setSize(now);
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    return () => observer.disconnect();
  }, [element, latest]);
  return size;
}

/** A signal's value as it was last painted, for what need not be in the same frame as a move. */
export function usePainted<T>(source: ReadonlySignal<T>): T {
  const [painted, show] = useState(source.peek());
  useLayoutEffect(() => {
    const catchUp = () => show(source.peek());
    return source.subscribe(() => afterPaint(catchUp));
  }, [source]);
  return painted;
}

import type { ReadonlySignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { afterPaint } from "../paint";
import type { Size } from "./layout";

/** An element's size, or null while it has none. */
export function useSize(element: RefObject<HTMLElement | null>): Size | null {
  const [size, setSize] = useState<Size | null>(null);
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = box;
      setSize(width && height ? { width, height } : null);
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** A signal's value as it was last painted, for what need not be in the same frame as a move. */
export function usePainted<T>(source: ReadonlySignal<T>): T {
  const [painted, show] = useState(source.peek());
  useLayoutEffect(() => source.subscribe(() => afterPaint(() => show(source.peek()))), [source]);
  return painted;
}

import { effect, untracked } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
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

/**
 * What `read` finds in signals, taken just before the browser paints. However many moves and
 * acknowledgements come between two frames, they cost one redraw. `read` must be stable.
 */
export function useEachFrame<T>(read: () => T): T {
  const [shown, show] = useState(() => untracked(read));
  useLayoutEffect(() => {
    let frame = 0;
    const stop = effect(() => {
      const value = read();
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => show(value));
    });
    return () => {
      stop();
      cancelAnimationFrame(frame);
    };
  }, [read]);
  return shown;
}

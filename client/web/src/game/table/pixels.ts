/** The screen's own pixels. A card that lies between two of them is blurred. */

import { signal } from "@preact/signals";

/** Changes when the page is zoomed, or its window moves to another screen. */
export const pixelRatio = signal(globalThis.devicePixelRatio ?? 1);
/** How far fingers have zoomed in, in whole steps. */
export const pinchZoom = signal(1);

export const devicePixels = (length: number) => Math.round(length * pixelRatio.value);
export const toDevicePixel = (length: number) => devicePixels(length) / pixelRatio.value;

function watchPixelRatio(): void {
  pixelRatio.value = devicePixelRatio;
  // Safari 15 knows only the prefixed name, and every other browser knows it too.
  const query = matchMedia(`(-webkit-device-pixel-ratio: ${devicePixelRatio})`);
  query.addEventListener("change", watchPixelRatio, { once: true });
}

if (globalThis.visualViewport) {
  const viewport = globalThis.visualViewport;
  watchPixelRatio();
  viewport.addEventListener("resize", () => {
    pinchZoom.value = Math.max(1, Math.round(viewport.scale));
  });
}

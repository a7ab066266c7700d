/**
 * The whole deck as one bitmap, drawn once for each size and look. A card on the table is an empty
 * box that shows one cell of it, so a move gives the browser no shapes to style, lay out or paint.
 */

import { type Card, DECK_SIZE, RANKS, SUITS } from "../rules/notation";
import { artOf, group, imageOf } from "./art";
import type { Look } from "./look";

const DECK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
/** The back, 52 faces and 52 fanned faces, in a sheet that is nearly square. */
const [ACROSS, DOWN] = [12, 9];
/** The longest side that every phone's canvas and graphics chip take. */
const MOST_PIXELS = 4096;
const SHEETS_KEPT = 4;

export const SHEET_SIZE = `${ACROSS * 100}% ${DOWN * 100}%`;

/** The `background-position` of a face, or of the back. In percent, so any sheet fits any card. */
export function cellPosition(card: Card | null, fanned: boolean): string {
  const cell = card ? 1 + DECK.indexOf(card) + (fanned ? DECK_SIZE : 0) : 0;
  const [x, y] = [cell % ACROSS, Math.floor(cell / ACROSS)];
  return `${(100 * x) / (ACROSS - 1)}% ${(100 * y) / (DOWN - 1)}%`;
}

/** A sheet's address. Null where there can be no bitmap: it is too large, or the browser objects. */
export type Sheet = string | null;

const drawings = new Map<string, { done: Promise<Sheet>; sheet?: Sheet }>();
const keyOf = (look: Look, ...size: number[]) => JSON.stringify([look, size]);

/** The sheet whose cells have just this many of the screen's own pixels. Tables share it. */
export function drawSheet(look: Look, width: number, height: number): Promise<Sheet> {
  const key = keyOf(look, width, height);
  const drawing = drawings.get(key) ?? { done: draw(look, ACROSS * width, DOWN * height) };
  drawing.done.then((sheet) => {
    drawing.sheet = sheet;
  });
  drawings.set(key, drawing);
  for (const oldest of [...drawings.keys()].slice(0, -SHEETS_KEPT)) drawings.delete(oldest);
  return drawing.done;
}

/** The same, if it is ready now. */
export function readySheet(look: Look, width: number, height: number): Sheet | undefined {
  return drawings.get(keyOf(look, width, height))?.sheet;
}

async function draw(look: Look, width: number, height: number): Promise<Sheet> {
  if (Math.max(width, height) > MOST_PIXELS) return null;
  const cells = [
    artOf(null, look),
    ...DECK.map((card) => artOf(card, look)),
    ...DECK.map((card) => artOf(card, look, true)),
  ].map((art, n) => group(`translate(${100 * (n % ACROSS)} ${140 * Math.floor(n / ACROSS)})`, art));
  return toBitmap(imageOf(cells.join(""), look, [ACROSS, DOWN], [width, height])).catch(() => null);
}

async function toBitmap(shapes: string): Promise<Sheet> {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  if (!context) return null;
  // A browser that guards against fingerprinting may hand back noise, or white, for any canvas.
  if (context.getImageData(0, 0, 4, 1).data.some((value, n) => n % 4 < 3 && value > 8)) return null;
  const image = await loaded(shapes);
  canvas.width = image.width;
  canvas.height = image.height;
  context.drawImage(image, 0, 0);
  const bitmap = canvas.toDataURL();
  // Safari counts a canvas against its memory limit until it has no size.
  canvas.width = 0;
  // Decoded first, so that no card is blank for a frame.
  await (await loaded(bitmap)).decode().catch(() => {});
  return bitmap;
}

function loaded(address: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = reject;
    image.src = address;
  });
}

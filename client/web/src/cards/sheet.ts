/**
 * The whole deck as one bitmap, drawn once for each size and look. A card on the table is an empty
 * box that shows one cell of it, so a move gives the browser no shapes to style, lay out or paint.
 */

import { type Card, DECK_SIZE, RANKS, SUITS } from "../game/notation";
import { backArt, faceArt, fannedArt, group, imageOf } from "./art";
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

const sheets = new Map<string, Promise<string>>();

/** The address of the sheet whose cells have just this many of the screen's own pixels. */
export function sheetFor(look: Look, width: number, height: number): Promise<string> {
  const key = JSON.stringify([look, width, height]);
  const sheet = sheets.get(key) ?? draw(look, ACROSS * width, DOWN * height);
  sheets.delete(key);
  sheets.set(key, sheet);
  for (const unused of [...sheets.keys()].slice(0, -SHEETS_KEPT)) sheets.delete(unused);
  return sheet;
}

async function draw(look: Look, width: number, height: number): Promise<string> {
  const cells = [
    backArt(look),
    ...DECK.map((card) => faceArt(card, look)),
    ...DECK.map((card) => fannedArt(card, look)),
  ].map((art, n) => group(`translate(${100 * (n % ACROSS)} ${140 * Math.floor(n / ACROSS)})`, art));
  const shapes = imageOf(cells.join(""), look, [width, height], [ACROSS, DOWN]);
  // Where there can be no bitmap the shapes themselves serve: as sharp, only slower.
  if (Math.max(width, height) > MOST_PIXELS) return shapes;
  return (await toBitmap(shapes).catch(() => null)) ?? shapes;
}

async function toBitmap(shapes: string): Promise<string | null> {
  const image = await loaded(shapes);
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true });
  if (!context) return null;
  canvas.width = image.width;
  canvas.height = image.height;
  // A browser that guards against fingerprinting may hand back noise, or white, for any canvas.
  if (context.getImageData(0, 0, 4, 1).data.some((value, n) => n % 4 < 3 && value > 8)) return null;
  context.drawImage(image, 0, 0);
  const bitmap = canvas.toDataURL();
  // Safari counts a canvas against its memory limit until it has no size.
  canvas.width = 0;
  await loaded(bitmap);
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

/** Small wooden sounds, made on the spot so that there is nothing to download. */

import { afterPaint } from "../browser/paint";
import { muted } from "../browser/preferences";

type Note = [hertz: number, seconds: number, loudness: number];

const TUNES = {
  place: [[190, 0.07, 0.22]],
  draw: [[280, 0.045, 0.13]],
  turn: [[420, 0.05, 0.09]],
  up: [
    [587, 0.1, 0.09],
    [880, 0.18, 0.08],
  ],
  refuse: [
    [150, 0.08, 0.18],
    [125, 0.12, 0.18],
  ],
  tick: [[587, 0.14, 0.14]],
  go: [[1175, 0.45, 0.14]],
  win: [587, 740, 880, 1175, 1480, 1760].map((hertz): Note => [hertz, 0.7, 0.09]),
} satisfies Record<string, Note[]>;
const SECONDS_BETWEEN_NOTES = 0.08;

let audio: AudioContext | undefined;

/** Browsers allow sound only after a touch or a key, so the page calls this on each. */
export function allowSound(): void {
  if (muted.value) return;
  // Opening the audio takes more than a frame, which a move must not wait for. Safari then
  // keeps it suspended until the next touch or key.
  if (!audio && document.querySelector(".stage")) afterPaint(wakeAudio);
  else wakeAudio();
}

function wakeAudio(): void {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

export function sound(name: keyof typeof TUNES): void {
  if (muted.peek() || audio?.state !== "running") return;
  let start = audio.currentTime;
  for (const [hertz, seconds, loudness] of TUNES[name]) {
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(loudness, start + 0.004);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
    start += SECONDS_BETWEEN_NOTES;
  }
}

import { signal } from "@preact/signals";

const SPEEDS = [0.5, 1, 2, 4, 8];
/** A hidden tab gets no frames, and should go on from where it was. */
const LONGEST_FRAME_MS = 250;

/** How many of these rising times have come at a moment. */
export function countAt(times: readonly number[], moment: number): number {
  const next = times.findIndex((time) => time > moment);
  return next < 0 ? times.length : next;
}

/** A moment in a recording, in milliseconds, and the ways to move it. */
export class Playback {
  readonly at = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  private frame = 0;

  constructor(
    readonly length: number,
    from = 0,
  ) {
    this.seek(from);
  }

  seek(moment: number): void {
    this.at.value = Math.max(0, Math.min(this.length, moment));
  }

  toggle(): void {
    if (this.playing.peek()) this.pause();
    else this.play();
  }

  pause(): void {
    cancelAnimationFrame(this.frame);
    this.playing.value = false;
  }

  /** Go to the next or the previous of the times at which a move was made. */
  step(times: readonly number[], way: 1 | -1): void {
    this.pause();
    const made = countAt(times, this.at.peek());
    if (way > 0) this.seek(times[made] ?? this.length);
    else this.seek(times[countAt(times, (times[made - 1] ?? 0) - 1) - 1] ?? 0);
  }

  changeSpeed(way: 1 | -1, { wrap = false } = {}): void {
    const next = SPEEDS[SPEEDS.indexOf(this.speed.peek()) + way];
    this.speed.value = next ?? (wrap ? Math.min(...SPEEDS) : this.speed.peek());
  }

  private play(): void {
    if (this.at.peek() === this.length) this.seek(0);
    this.playing.value = true;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      this.seek(this.at.peek() + Math.min(now - before, LONGEST_FRAME_MS) * this.speed.peek());
      before = now;
      if (this.at.peek() === this.length) this.pause();
      else this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
  }
}

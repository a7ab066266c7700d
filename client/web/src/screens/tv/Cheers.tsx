import { useEffect, useState } from "preact/hooks";
import type { Feed } from "./feed";

const MOST_SHOWN = 12;
const SHOWN_MS = 4000;

/** Reactions from the phones, which rise up the screen. */
export function Cheers({ feed }: { feed: Feed }) {
  const [shown, setShown] = useState<{ key: number; emoji: string; name?: string }[]>([]);
  useEffect(() => {
    let count = 0;
    return feed.reaction.subscribe((reaction) => {
      if (!reaction) return;
      const name = feed.room
        .peek()
        ?.members.find(({ player }) => player === reaction.player)?.label;
      const cheer = { key: ++count, emoji: reaction.emoji, name };
      setShown((all) => [...all, cheer].slice(-MOST_SHOWN));
      setTimeout(() => setShown((all) => all.filter((each) => each !== cheer)), SHOWN_MS);
    });
  }, [feed]);
  return (
    <div class="tv-cheers" aria-hidden="true">
      {shown.map(({ key, emoji, name }) => (
        <p key={key} style={{ left: `${8 + ((key * 0.618) % 1) * 76}%` }}>
          <span>{emoji}</span>
          <bdi>{name}</bdi>
        </p>
      ))}
    </div>
  );
}

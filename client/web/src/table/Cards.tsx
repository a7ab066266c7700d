import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { CardBack } from "../cards/CardBack";
import { CardFace, type Print } from "../cards/CardFace";
import type { Card } from "../game/notation";
import type { Pile, Slot } from "../game/view";
import { reducedMotion } from "../preferences";
import type { Layout } from "./layout";
import { nameOf, STOCK } from "./piles";
import { type Drag, type Pose, posesFor, wreathOf } from "./poses";

interface Props {
  layout: Layout;
  drag?: Drag | null;
  /** Picked up by the keyboard, or pointed out by a hint. */
  marked?: Pile;
  /** These shake each time that the array is a new one. */
  shaken?: Pile | undefined;
  wreath?: boolean;
}

/** The 52 cards. Each keeps its element all game, and only its transform moves it. */
export function Cards({ layout, drag = null, marked = [], shaken, wreath = false }: Props) {
  const before = useRef<Pose[]>([]);
  const poses = posesFor(layout, before.current, drag);
  before.current = poses;
  const { x, y } = layout.corner(STOCK);
  return (
    <div
      class="table-cards"
      aria-hidden="true"
      style={{ "--card-width": `${layout.card.width}px`, "--stock": `translate(${x}px, ${y}px)` }}
    >
      {(wreath ? wreathOf(layout, poses) : poses).map((pose, slot) => (
        <TableCard
          key={slot}
          slot={slot}
          card={layout.piles.view.face(slot)}
          pose={pose}
          print={layout.print}
          marked={marked.includes(slot)}
          shaken={shaken?.includes(slot) ? shaken : undefined}
        />
      ))}
    </div>
  );
}

interface CardProps {
  slot: Slot;
  card: Card | null;
  pose: Pose;
  print: Print;
  marked: boolean;
  shaken: Pile | undefined;
}

const SHAKE = { translate: ["0", "-9%", "8%", "-5%", "3%", "0"] };

function TableCard({ slot, card, pose, print, marked, shaken }: CardProps) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (shaken && !reducedMotion.peek()) element.current?.animate(SHAKE, 260);
  }, [shaken]);
  const sides = useMemo(
    () => (
      <>
        <div class="table-card-back">
          <CardBack />
        </div>
        <div class="table-card-face">{card && <CardFace card={card} print={print} />}</div>
      </>
    ),
    [card, print],
  );
  const [x, y] = [pose.x, pose.y].map(toDevicePixel);
  return (
    <div
      ref={element}
      class="table-card"
      data-slot={slot}
      data-pile={nameOf(pose.place)}
      data-index={pose.index}
      data-lie={pose.lie}
      data-card={(pose.faceUp && card) || undefined}
      data-awaited={(pose.faceUp && !card) || undefined}
      data-marked={marked || undefined}
      style={{
        transform: `translate(${x}px, ${y}px) ${pose.flourish}`,
        zIndex: pose.layer,
        transitionDelay: `${pose.delayMs}ms`,
        animationDelay: `${dealOrder(pose) * 8}ms`,
      }}
    >
      {sides}
    </div>
  );
}

/** A card that rests between two pixels is blurred. */
const toDevicePixel = (length: number) => Math.round(length * devicePixelRatio) / devicePixelRatio;

/** Cards are dealt row by row, and each row is one shorter than the last. */
const dealOrder = ({ place, index }: Pose) => (index * (13 - index)) / 2 + place;

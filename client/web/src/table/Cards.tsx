import { Component, createRef } from "preact";
import { useRef } from "preact/hooks";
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
      style={{ width: `${layout.card.width}px`, "--stock": `${x}px ${y}px` }}
    >
      {(wreath ? wreathOf(layout, poses) : poses).map((pose, slot) => (
        <TableCard
          key={slot}
          slot={slot}
          card={pose.faceUp ? layout.piles.view.face(slot) : null}
          {...pose}
          print={layout.print}
          marked={marked.includes(slot)}
          shaken={shaken?.includes(slot) ? shaken : undefined}
        />
      ))}
    </div>
  );
}

interface CardProps extends Pose {
  slot: Slot;
  card: Card | null;
  print: Print;
  marked: boolean;
  shaken: Pile | undefined;
}

const SHAKE = { transform: [0, -9, 8, -5, 3, 0].map((percent) => `translateX(${percent}%)`) };
const FLIP = { transform: ["scaleX(0.1)", "none"], easing: "ease-out" };

/** A move changes a few cards, and the others are not even looked at. */
class TableCard extends Component<CardProps> {
  private readonly element = createRef<HTMLDivElement>();

  shouldComponentUpdate(next: CardProps) {
    return (Object.keys(next) as (keyof CardProps)[]).some((key) => next[key] !== this.props[key]);
  }

  componentDidUpdate(before: CardProps) {
    const { card, lie, shaken } = this.props;
    if (reducedMotion.peek() || lie === "buried") return;
    if (card !== before.card) this.element.current?.animate(FLIP, 140);
    if (shaken && shaken !== before.shaken) this.element.current?.animate(SHAKE, 260);
  }

  render({ slot, card, print, marked, ...pose }: CardProps) {
    return (
      <div
        ref={this.element}
        class={card ? "table-card" : "table-card card-back"}
        data-slot={slot}
        data-pile={nameOf(pose.place)}
        data-index={pose.index}
        data-lie={pose.lie}
        data-card={card ?? undefined}
        data-awaited={(pose.faceUp && !card) || undefined}
        data-marked={marked || undefined}
        style={{
          translate: `${toDevicePixel(pose.x)}px ${toDevicePixel(pose.y)}px`,
          rotate: pose.turn ? `${pose.turn}turn` : "",
          scale: pose.scale === 1 ? "" : String(pose.scale),
          zIndex: pose.layer,
          transitionDelay: `${pose.delayMs}ms`,
          animationDelay: `${dealOrder(pose) * 8}ms`,
        }}
      >
        {card && pose.lie !== "buried" && <CardFace card={card} print={print} />}
      </div>
    );
  }
}

/** A card that rests between two pixels is blurred. */
const toDevicePixel = (length: number) => Math.round(length * devicePixelRatio) / devicePixelRatio;

/** Cards are dealt row by row, and each row is one shorter than the last. */
const dealOrder = ({ place, index }: Pose) => (index * (13 - index)) / 2 + place;

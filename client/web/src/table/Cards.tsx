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
          face={layout.piles.view.face(slot)}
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
  /** Null until the player has turned the card. */
  face: Card | null;
  pose: Pose;
  print: Print;
  marked: boolean;
  shaken: Pile | undefined;
}

const SHAKE = { transform: [0, -9, 8, -5, 3, 0].map((percent) => `translateX(${percent}%)`) };
const FLIP = { transform: ["scaleX(0.1)", "none"], easing: "ease-out" };
/** A motion's first frame shows no change yet, so each begins this far in. */
const HEAD_START_MS = 16;

const shown = ({ face, pose }: CardProps) => (pose.faceUp ? face : null);

/** A move changes a few cards, and the others are not even looked at. */
class TableCard extends Component<CardProps> {
  private readonly element = createRef<HTMLDivElement>();

  shouldComponentUpdate(next: CardProps) {
    const { face, pose, print, marked, shaken } = this.props;
    const sameLook = face === next.face && print === next.print && marked === next.marked;
    return !sameLook || pose !== next.pose || shaken !== next.shaken;
  }

  componentDidUpdate(before: CardProps) {
    const { pose, shaken } = this.props;
    if (reducedMotion.peek() || pose.lie === "buried") return;
    if (shown(this.props) !== shown(before)) this.element.current?.animate(FLIP, 140);
    if (shaken && shaken !== before.shaken) this.element.current?.animate(SHAKE, 260);
  }

  render({ slot, face, pose, print, marked }: CardProps) {
    const card = shown(this.props);
    // A face is built once and then only hidden, since building it is most of a move's work.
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
          transitionDelay: `${pose.delayMs - HEAD_START_MS}ms`,
          animationDelay: `${dealOrder(pose) * 8}ms`,
        }}
      >
        {face && <CardFace card={face} print={print} />}
      </div>
    );
  }
}

/** A card that rests between two pixels is blurred. */
const toDevicePixel = (length: number) => Math.round(length * devicePixelRatio) / devicePixelRatio;

/** Cards are dealt row by row, and each row is one shorter than the last. */
const dealOrder = ({ place, index }: Pose) => (index * (13 - index)) / 2 + place;

import { CardPicture } from "../../game/cards/CardPicture";
import { rose } from "../../ui/shapes";

const HAND = ["AH", "KS", "QH", "JC"];

/** The home page's picture: a hand of cards on felt, between two knitted borders. */
export function Fan() {
  return (
    <div class="fan felt" aria-hidden="true">
      <Border />
      <div class="fan-cards">
        <div style={{ "--nth": -2 }}>
          <CardPicture card={null} />
        </div>
        {HAND.map((card, index) => (
          <div key={card} style={{ "--nth": index - 1 }}>
            <CardPicture card={card} />
          </div>
        ))}
      </div>
      <Border />
    </div>
  );
}

const ROSES = Array.from({ length: 15 }, (_, n) => rose(n * 30 + 15, 15, n % 2 ? 9.5 : 4)).join("");

function Border() {
  return (
    <svg class="fan-border" viewBox="0 0 450 30" aria-hidden="true">
      <path d={ROSES} />
      <path class="stitches" d="M1 1h450M1 29h450" />
    </svg>
  );
}

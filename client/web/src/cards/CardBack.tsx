import "./cards.css";

export function CardBack() {
  return <span class="card-back" />;
}

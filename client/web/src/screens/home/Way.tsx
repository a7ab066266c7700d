import type { ComponentProps } from "preact";
import { Button } from "../../ui/Button";

type Props = ComponentProps<typeof Button> & { text: string; note: string };

/** A way to play, and under its name what a tap will bring. */
export function Way({ text, note, look = "", ...button }: Props) {
  return (
    <Button look={`way ${look}`} {...button}>
      <b>{text}</b> <small>{note}</small>
    </Button>
  );
}

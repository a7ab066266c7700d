import { rose } from "./shapes";

/** The eight-petal rose of Selbu knitting. */
export function Rose() {
  return (
    <svg class="rose" viewBox="-10 -10 20 20" aria-hidden="true">
      <path d={rose(0, 0, 10)} />
    </svg>
  );
}

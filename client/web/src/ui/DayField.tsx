import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  /** As YYYY-MM-DD. */
  day?: string;
  latest?: string;
  onDay(day: string): void;
}

/** It follows `day`, as after Back, but a redraw leaves a half-typed date alone. */
export function DayField({ label, day = "", latest, onDay }: Props) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (field.current && field.current.value !== day) field.current.value = day;
  }, [day]);
  return (
    <label class="field">
      {label}
      <input
        ref={field}
        type="date"
        required
        // A year that is half typed reads as 0002.
        min="2000-01-01"
        max={latest}
        onChange={({ currentTarget: { value, validity } }) => validity.valid && onDay(value)}
      />
    </label>
  );
}

import { useId } from "preact/hooks";

interface Props<Value> {
  label: string;
  options: readonly (readonly [value: Value, text: string])[];
  value: Value;
  onChange(value: Value): void;
}

/** One of a few options, side by side. */
export function Choice<Value>({ label, options, value, onChange }: Props<Value>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {options.map(([option, text]) => (
          <label key={text}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Switch(props: { label: string; on: boolean; onChange(on: boolean): void }) {
  return (
    <label class="switch">
      {props.label}
      <input
        type="checkbox"
        checked={props.on}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

/** The usual numbers to choose from, and the present one, which a program may have set to any. */
export function including(usual: number[], present: number): number[] {
  return [...new Set([...usual, present])].sort((a, b) => a - b);
}

/** An `onChange` that stores the choice in a signal. */
export const into =
  <Value,>(kept: { value: Value }) =>
  (value: Value) => {
    kept.value = value;
  };

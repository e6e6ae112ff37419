import { type ReactNode, useState } from "react";
import { Field } from "../../ui/field";
import type { ValueProps } from "../fields/json-field";
import { useTexts } from "./messages";

const UNITS = { days: 86_400_000, hours: 3_600_000, minutes: 60_000, seconds: 1000, milliseconds: 1 };
type Unit = keyof typeof UNITS;
const UNIT_NAMES = Object.keys(UNITS) as Unit[];

/** Milliseconds, typed in any unit. */
export function DurationField({
  label,
  hint,
  value,
  onChange,
  readOnly,
}: ValueProps & { label: string; hint?: string }): ReactNode {
  const texts = useTexts();
  const ms = typeof value === "number" ? value : undefined;
  const [unit, setUnit] = useState(() => (ms && UNIT_NAMES.find((name) => ms % UNITS[name] === 0)) || "seconds");
  const [typed, setTyped] = useState<string>();
  const amount = typed ?? (ms === undefined ? "" : String(ms / UNITS[unit]));
  const change = (text: string, next: Unit): void => {
    setUnit(next);
    onChange(text === "" ? undefined : Math.round(Number(text) * UNITS[next]));
  };
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <div className="fr-schema-line">
          <input
            {...control}
            className="fr-input"
            type="number"
            min={0}
            step="any"
            readOnly={readOnly}
            value={amount}
            onChange={({ target }) => {
              setTyped(target.value);
              change(target.value, unit);
            }}
            onBlur={() => setTyped(undefined)}
          />
          <select
            className="fr-input"
            aria-label={texts.unitOf(label)}
            disabled={readOnly}
            value={unit}
            onChange={({ target }) => change(amount, target.value as Unit)}
          >
            {UNIT_NAMES.map((name) => (
              <option key={name} value={name}>
                {texts.units[name]}
              </option>
            ))}
          </select>
        </div>
      )}
    </Field>
  );
}

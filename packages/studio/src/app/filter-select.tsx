import { Options } from "@fredica/react-flow-kit/ui";
import type { ReactNode } from "react";

interface FilterSelectProps {
  label: string;
  options: Iterable<readonly [value: string, label: string]>;
  value: string;
  onChange(value: string): void;
}

export function FilterSelect({ label, options, value, onChange }: FilterSelectProps): ReactNode {
  return (
    <select
      className="fr-input studio-filter"
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    >
      <Options options={options} />
    </select>
  );
}

import type { Json } from "@fredica/core/model";
import { Check, Copy, Download } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { IconButton } from "./button";
import { downloadJson } from "./download-file";
import { useFormats } from "./formats";
import { useCommonTexts } from "./messages";

const ENTRIES_AT_A_TIME = 50;
const CHARACTERS_AT_FIRST = 600;
const CHARACTERS_AT_A_TIME = 20_000;
/** About this many rows are open at first. */
const ROWS_AT_FIRST = 120;

/** Any JSON value as a tree. Only what is open is drawn, so its size does not matter. `name` names its download. */
export function JsonView({ name, value }: { name: string; value: Json }): ReactNode {
  const texts = useCommonTexts();
  const [isCopied, setIsCopied] = useState(false);

  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(typeof value === "string" ? value : JSON.stringify(value, null, 2));
    setIsCopied(true);
    setTimeout(() => setIsCopied(false), 1500);
  };
  return (
    <div className="fr-json fr-block">
      <div className="fr-json-tools">
        {globalThis.isSecureContext && (
          <IconButton
            size="small"
            icon={isCopied ? Check : Copy}
            label={isCopied ? texts.copied : texts.copy}
            onClick={copy}
          />
        )}
        <IconButton size="small" icon={Download} label={texts.download} onClick={() => downloadJson(name, value)} />
      </div>
      {isBranch(value) ? <Entries value={value} rows={ROWS_AT_FIRST} /> : <Leaf value={value} />}
    </div>
  );
}

type Branch = Json[] | { [key: string]: Json };

const sizeOf = (value: Branch): number => (Array.isArray(value) ? value : Object.keys(value)).length;

function isBranch(value: Json): value is Branch {
  return typeof value === "object" && value !== null && sizeOf(value) > 0;
}

function Entries({ value, rows }: { value: Branch; rows: number }): ReactNode {
  const [count, setCount] = useState(ENTRIES_AT_A_TIME);
  const entries = useMemo(() => Object.entries(Array.isArray(value) ? value.slice(0, count) : value), [value, count]);
  const shown = entries.slice(0, count);
  return (
    <>
      {shown.map(([key, child]) =>
        isBranch(child) ? (
          <Fold key={key} name={key} value={child} rows={rows / shown.length} />
        ) : (
          <div key={key} className="fr-json-entry">
            <span className="fr-json-key">{key}: </span>
            <Leaf value={child} />
          </div>
        ),
      )}
      <More left={sizeOf(value) - count} onClick={() => setCount(count * 3)} />
    </>
  );
}

function Fold({ name, value, rows }: { name: string; value: Branch; rows: number }): ReactNode {
  const size = useMemo(() => sizeOf(value), [value]);
  const [isOpen, setIsOpen] = useState(size <= rows);
  return (
    <details
      open={isOpen}
      onToggle={(event) => event.target === event.currentTarget && setIsOpen(event.currentTarget.open)}
    >
      <summary>
        <span className="fr-json-key">{name}</span> {Array.isArray(value) ? `[${size}]` : `{${size}}`}
      </summary>
      {isOpen && <Entries value={value} rows={rows} />}
    </details>
  );
}

function Leaf({ value }: { value: Json }): ReactNode {
  const [length, setLength] = useState(CHARACTERS_AT_FIRST);
  if (typeof value !== "string") return <span className="fr-json-literal">{JSON.stringify(value)}</span>;
  return (
    <>
      <span>"{value.length > length ? `${value.slice(0, length)}…` : value}"</span>{" "}
      <More left={value.length - length} onClick={() => setLength(length + CHARACTERS_AT_A_TIME)} />
    </>
  );
}

function More({ left, onClick }: { left: number; onClick(): void }): ReactNode {
  const label = useCommonTexts().showMore(useFormats().number(left));
  if (left <= 0) return null;
  return (
    <button type="button" className="fr-link" onClick={onClick}>
      {label}
    </button>
  );
}

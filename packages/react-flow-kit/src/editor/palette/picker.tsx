import type { Catalogue, EditableNode } from "@fredica/core/model";
import { Search } from "lucide-react";
import { type DragEvent, Fragment, type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import { describeCard } from "../../graph/describe-card";
import { NodeIcon } from "../../graph/node-icon";
import { taskName } from "../../graph/task-name";
import type { KitSettings } from "../../provider/fredica-provider";
import { Dialog } from "../../ui/dialog";
import { useCommonTexts } from "../../ui/messages";
import { useEditor } from "../editor-context";
import { useTexts } from "../messages";
import { search } from "./search";

export interface Choice {
  id: string;
  label: string;
  detail?: string;
  /** More words to find it by. */
  keywords?: string;
  group?: string;
  icon?: ReactNode;
  /** Why it cannot be picked. It is asked only of those that are shown. */
  refusal?(): string | undefined;
  pick(): void;
  onDragStart?(event: DragEvent): void;
}

const MOST_SHOWN = 100;

export function nodeChoice(
  node: EditableNode,
  translate: KitSettings["translate"],
  { taskTypes }: Catalogue,
): Omit<Choice, "pick"> {
  const { title, subtitle = node.task_type && taskName(node.task_type, taskTypes.get(node.task_type)) } =
    describeCard(node);
  const detail = [node.label && node.id, subtitle && translate(subtitle, node.task_type ?? "")]
    .filter(Boolean)
    .join(" · ");
  return {
    id: node.id,
    label: translate(title, node.id),
    detail,
    keywords: node.id,
    icon: <NodeIcon kind={node.type} taskType={node.task_type} />,
  };
}

interface PickerProps {
  label: string;
  choices: readonly Choice[];
  /** Said when there are no choices at all. */
  empty?: string;
  /** When it changes, the search starts afresh. */
  step?: string;
}

/** A search box over a list, which the arrow keys and Enter pick from. */
export function Picker({ label, choices, empty, step }: PickerProps): ReactNode {
  const texts = useTexts();
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState({ step, query: "", active: 0 });
  const { query, active: wanted } = typed.step === step ? typed : { query: "", active: 0 };
  const found = search(choices, query);
  const shown = found.slice(0, MOST_SHOWN).map((choice) => ({ ...choice, reason: choice.refusal?.() }));
  if (!query) shown.sort((a, b) => Number(!!a.reason) - Number(!!b.reason));
  const active = Math.min(wanted, shown.length - 1);
  const pick = (choice: (typeof shown)[number] | undefined): void => {
    if (!choice || choice.reason) return;
    setTyped({ step, query: "", active: 0 });
    // A click has taken the focus, and a next step needs the keys.
    input.current?.focus();
    choice.pick();
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing || (!move && event.key !== "Enter")) return;
    event.preventDefault();
    if (!move) {
      pick(shown[active]);
      return;
    }
    const next = (active + move + shown.length) % shown.length || 0;
    setTyped({ step, query, active: next });
    event.currentTarget
      .closest(".fr-picker")
      ?.querySelectorAll(".fr-choice")
      [next]?.scrollIntoView({ block: "nearest" });
  };

  return (
    <div className="fr-picker">
      <div className="fr-search">
        <Search />
        <input
          ref={input}
          className="fr-input"
          role="combobox"
          aria-label={label}
          aria-controls={id}
          aria-expanded
          aria-activedescendant={active >= 0 ? `${id}${active}` : undefined}
          autoComplete="off"
          placeholder={label}
          value={query}
          onChange={(event) => setTyped({ step, query: event.target.value, active: 0 })}
          onKeyDown={onKeyDown}
        />
      </div>
      {shown.length === 0 && <p className="fr-picker-note">{(choices.length === 0 && empty) || texts.noMatch}</p>}
      <div id={id} className="fr-picker-list" role="listbox" aria-label={label} tabIndex={-1}>
        {shown.map((choice, index) => (
          <Fragment key={choice.id}>
            {!query && choice.group !== shown[index - 1]?.group && (
              <div className="fr-picker-group" aria-hidden>
                {choice.group}
              </div>
            )}
            {/* biome-ignore lint/a11y/useKeyWithClickEvents: the search box has the keys */}
            <div
              id={`${id}${index}`}
              className="fr-choice"
              role="option"
              tabIndex={-1}
              aria-selected={index === active}
              aria-disabled={!!choice.reason}
              title={choice.detail}
              draggable={!!choice.onDragStart}
              onDragStart={choice.onDragStart}
              onClick={() => pick(choice)}
            >
              {choice.icon}
              <div className="fr-grow">
                <div className="fr-choice-label fr-truncate">{choice.label}</div>
                <div className="fr-choice-detail">{choice.reason ?? choice.detail}</div>
              </div>
            </div>
          </Fragment>
        ))}
      </div>
      {found.length > MOST_SHOWN && <p className="fr-picker-note">{texts.moreMatches(found.length - MOST_SHOWN)}</p>}
    </div>
  );
}

export function PickerDialog({ title, ...picker }: Omit<PickerProps, "label"> & { title: string }): ReactNode {
  const { show } = useEditor();
  const common = useCommonTexts();
  return (
    <Dialog title={title} onClose={() => show(undefined)}>
      <Picker label={common.search} {...picker} />
    </Dialog>
  );
}

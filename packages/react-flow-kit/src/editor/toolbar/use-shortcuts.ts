import { graphOf } from "@fredica/core/model";
import type { KeyboardEvent } from "react";
import { nameOfKeystroke } from "../../ui/keys";
import { type Editor, useEditor } from "../editor-context";
import { findNode, moveNodes } from "../state/edits";
import { type Direction, neighbour, STEPS } from "../state/placement";
import type { Commands } from "./commands";

const ARROW = /^(Mod\+|Shift\+)?Arrow(Left|Right|Up|Down)$/;
const NUDGE = 20;

function onArrow(
  { store, definition, selection, access, view }: Editor,
  modifier: string | undefined,
  direction: Direction,
): void {
  const last = selection.nodes.at(-1);
  if (modifier === "Mod+") {
    if (access === "read" || last === undefined) return;
    const { x: dx, y: dy } = STEPS[direction];
    const positions = selection.nodes.map((id) => {
      const { x = 0, y = 0 } = findNode(definition, id)?.position ?? {};
      return [id, { x: x + dx * NUDGE, y: y + dy * NUDGE }] as const;
    });
    store.edit((before) => moveNodes(before, new Map(positions)), { typed: true });
    view.reveal(last);
    return;
  }
  const { sorted, vertices } = graphOf(definition);
  const next = last === undefined ? (sorted[0] ?? vertices[0])?.node.id : neighbour(definition, last, direction);
  if (next === undefined) return;
  store.select({ nodes: [...(modifier ? selection.nodes.filter((id) => id !== next) : []), next] });
  view.reveal(next);
}

/** Keys count only inside this editor. In a text field only saving does, and what edits the graph only on the canvas. */
export function useShortcuts(commands: Commands): (event: KeyboardEvent<HTMLElement>) => void {
  const editor = useEditor();
  return (event) => {
    const target = event.target as HTMLElement;
    // React also bubbles events from the menus and dialogs that were opened here.
    if (event.defaultPrevented || event.nativeEvent.isComposing || !event.currentTarget.contains(target)) return;
    const keys = nameOfKeystroke(event.nativeEvent);
    const isTyping = target.isContentEditable || target.matches("input, textarea, select");
    const isOnCanvas =
      !isTyping && !!target.closest(".react-flow") && !(keys === "Enter" && target.matches("button, a"));
    const { save, undo, redo } = commands;
    const heard = isOnCanvas ? Object.values(commands) : isTyping ? [save] : [save, undo, redo];
    const command = heard.find((each) => each.keys.includes(keys));
    const arrow = isOnCanvas && ARROW.exec(keys);

    if (command?.enabled) command.run();
    else if (arrow) onArrow(editor, arrow[1], arrow[2]?.toLowerCase() as Direction);
    else if (keys === "Escape" && target.closest(".fr-panel, .fr-palette, .fr-problems")) editor.view.focus();
    else if (keys === "Escape" && isOnCanvas && editor.selection.nodes.length + editor.selection.edges.length > 0)
      editor.store.select({});
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
}

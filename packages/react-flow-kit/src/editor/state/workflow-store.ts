import { type EditableDefinition, graphOf } from "@fredica/core/model";
import { isSame, placeOfChange } from "../../state/compare";
import { type History, record, redo, startHistory, undo } from "../../state/history";
import { Observable } from "../../state/observable";
import type { Selection } from "./edits";

const NOTHING: Selection = { nodes: [], edges: [] };

interface EditOptions {
  /** It is one keystroke of many: those in a row at one place are undone together. */
  typed?: boolean;
  select?: Partial<Selection>;
}

/** The workflow that is being edited, its earlier states, and what is selected in it. */
export class WorkflowStore extends Observable<{ history: History<EditableDefinition>; selection: Selection }> {
  /** Hears of the user's changes, and not of those that `load` brings in. */
  onEdit: ((definition: EditableDefinition) => void) | undefined;

  constructor(definition: EditableDefinition) {
    super({ history: startHistory(definition), selection: NOTHING });
  }

  get definition(): EditableDefinition {
    return this.state.history.present;
  }

  edit(change: (definition: EditableDefinition) => EditableDefinition, { typed, select }: EditOptions = {}): void {
    const next = change(this.definition);
    if (isSame(next, this.definition)) return;
    const group = typed ? placeOfChange(this.definition, next).join("/") : undefined;
    this.travel(record(this.state.history, next, group), select && { ...NOTHING, ...select });
  }

  /** Adds to the last edit. */
  amend(change: (definition: EditableDefinition) => EditableDefinition): void {
    this.travel({ ...this.state.history, present: change(this.definition), group: undefined });
  }

  undo(): void {
    this.travel(undo(this.state.history));
  }

  redo(): void {
    this.travel(redo(this.state.history));
  }

  /** Takes a workflow from outside. With `afresh`, it is another one, which no undo leads back from. */
  load(definition: EditableDefinition, { afresh = false } = {}): void {
    const history = afresh ? startHistory(definition) : record(this.state.history, definition);
    this.set({ history, selection: existing(this.state.selection, definition) });
  }

  select(chosen: Partial<Selection>): void {
    const selection = { ...NOTHING, ...chosen };
    if (isSame(selection, this.state.selection)) return;
    this.set({ selection, history: { ...this.state.history, group: undefined } });
  }

  private travel(history: History<EditableDefinition>, selection = this.state.selection): void {
    if (history === this.state.history) return;
    this.set({ history, selection: existing(selection, history.present) });
    this.onEdit?.(history.present);
  }
}

function existing(selection: Selection, definition: EditableDefinition): Selection {
  const edgeIds = new Set(definition.edges.map(({ id }) => id));
  const left = {
    nodes: selection.nodes.filter((id) => graphOf(definition).byId.has(id)),
    edges: selection.edges.filter((id) => edgeIds.has(id)),
  };
  return isSame(left, selection) ? selection : left;
}

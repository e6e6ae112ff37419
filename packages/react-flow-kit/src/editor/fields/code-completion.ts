import { type Completion, type CompletionSource, insertCompletionText } from "@codemirror/autocomplete";
import type { CodeInputProps } from "./code-input-props";
import { completeCondition, completeTemplate, type Suggestion } from "./completion";

/** Hands the names in scope to CodeMirror, which filters and shows them. */
export function nameSource(current: () => CodeInputProps): CompletionSource {
  return ({ state, pos, explicit }) => {
    const { language, scope, fallback = "null" } = current();
    if (!scope) return null;
    const before = state.sliceDoc(state.doc.lineAt(pos).from, pos);
    const names = scope();
    const open =
      language === "condition" ? completeCondition(before, names, explicit) : completeTemplate(before, names);
    // Asked for where no placeholder is open, it starts one.
    const found = open ?? (explicit ? completeTemplate("%", names) : undefined);
    if (!found) return null;

    const apply = ({ text, isOpenEnded, mayBeMissing }: Suggestion): Completion["apply"] => {
      if (language === "condition") return text;
      return (view, _completion, from, to) => {
        const rest = /^[\p{L}\p{N}_$.-]*(%|(?=\s*\?\?))/u.exec(view.state.sliceDoc(to, to + 200))?.[0];
        const isInside = open && rest !== undefined && !/^%[a-z]+[.[]/.test(view.state.sliceDoc(to, to + 12));

        // Inside text, a null would be written as that word.
        const around = view.state.sliceDoc(0, open ? from - 1 : from).slice(-1) + view.state.sliceDoc(to, to + 1);
        const isAlone = around === (language === "json" ? '""' : "");
        const closing = isOpenEnded ? "." : `${mayBeMissing ? ` ?? ${isAlone ? fallback : '""'}` : ""}%`;
        const written = `${open ? "" : "%"}${text}${isInside && !isOpenEnded ? "" : closing}`;
        const insert = language === "json" ? written.replaceAll('"', "'") : written;
        view.dispatch(
          insertCompletionText(view.state, insert, from, isInside ? to + rest.replace("%", "").length : to),
        );
      };
    };
    // CodeMirror looks for a single letter only at the very start, and it is mostly meant for a later part.
    const typed = open ? before.slice(open.from).toLowerCase() : "";
    const isOneLetter = typed.length === 1;
    const startsPart = ({ text }: Suggestion): boolean =>
      text
        .toLowerCase()
        .split(/[.["]/)
        .some((part) => part.startsWith(typed));
    return {
      from: pos - (open ? before.length - open.from : 0),
      filter: !isOneLetter,
      options: found.options
        .filter((option) => !isOneLetter || startsPart(option))
        .map((option, order) => ({
          label: option.text,
          boost: option.joinsBranches ? 99 : 0,
          detail: [option.type, option.joinsBranches ? state.phrase("Whichever") : option.description]
            .filter(Boolean)
            .join(" · "),
          sortText: String(order).padStart(4, "0"),
          apply: apply(option),
        })),
    };
  };
}

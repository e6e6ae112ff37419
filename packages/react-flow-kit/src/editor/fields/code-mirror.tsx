import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  startCompletion,
} from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { jsonLanguage } from "@codemirror/lang-json";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { Annotation, Compartment, EditorState, type Extension, Transaction } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, placeholder, tooltips } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { useOverlayContainer } from "../../provider/root";
import { nameSource } from "./code-completion";
import type { CodeInputProps } from "./code-input-props";
import { placeholderRanges } from "./completion";
import { useTexts } from "./messages";

const fromOutside = Annotation.define<true>();
const placeholderMark = Decoration.mark({ class: "fr-placeholder" });
const LONGEST_MARKED_TEXT = 200_000;

const markPlaceholders = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const ranges = doc.length > LONGEST_MARKED_TEXT ? [] : placeholderRanges(doc.toString());
  return Decoration.set(ranges.map(([from, to]) => placeholderMark.range(from, to)));
});

const NULL_FALLBACK = /^%[^%]+\?\? null%$/;

/** A lone placeholder's `?? null` becomes `?? ""` once text is put beside it, where null would be written as a word. */
const keepNullOutOfText = EditorState.transactionFilter.of((typing) => {
  if (!typing.docChanged || typing.annotation(fromOutside)) return typing;
  const before = typing.startState.doc.toString();
  const at =
    NULL_FALLBACK.test(before) && typing.newDoc.length > before.length ? typing.newDoc.toString().indexOf(before) : -1;
  if (at < 0) return typing;
  const to = at + before.length - 1;
  return [typing, { changes: { from: to - "null".length, to, insert: '""' }, sequential: true }];
});

const code = [
  closeBrackets(),
  bracketMatching(),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.string, tags.regexp], class: "fr-token-text" },
      { tag: [tags.number, tags.bool, tags.null, tags.keyword], class: "fr-token-value" },
      { tag: tags.variableName, class: "fr-token-name" },
      { tag: tags.comment, class: "fr-muted" },
    ]),
  ),
];

const LANGUAGES: Record<CodeInputProps["language"], Extension> = {
  template: [markPlaceholders, keepNullOutOfText],
  condition: [javascriptLanguage, code],
  json: [jsonLanguage, code, markPlaceholders],
};

export function CodeMirror(props: CodeInputProps): ReactNode {
  const { language, control, value, readOnly = false, placeholder: hint = "", fill } = props;
  const { suggestions, whichever } = useTexts();
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const latest = useRef(props);
  const overlays = useOverlayContainer();
  const [settings] = useState(() => new Compartment());
  useLayoutEffect(() => {
    latest.current = props;
  });

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: host.current as HTMLElement,
      doc: latest.current.value,
      extensions: [
        LANGUAGES[language],
        fill ? lineNumbers() : [],
        history(),
        // Tab takes a suggestion if one is shown, and else moves on as it does everywhere.
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...closeBracketsKeymap, ...standardKeymap, ...historyKeymap]),
        autocompletion({
          override: [nameSource(() => latest.current)],
          icons: false,
          tooltipClass: () => "fr-suggestions",
        }),
        tooltips({ parent: overlays ?? undefined }),
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ docChanged, focusChanged, transactions, state, view: updated }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) {
            latest.current.onChange?.(state.doc.toString());
            // The browser sends none for a paste or a deletion here, and a dialog must know of them.
            updated.contentDOM.dispatchEvent(new Event("input", { bubbles: true }));
          }
          const isInvitation = focusChanged && updated.hasFocus && state.doc.length === 0 && !state.readOnly;
          if (isInvitation && latest.current.wantsValue) startCompletion(updated);
        }),
        settings.of([]),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [language, fill, overlays, settings]);

  const attributes = JSON.stringify({ ...control, tabindex: "0" });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new view needs its settings too
  useLayoutEffect(() => {
    const effects = settings.reconfigure([
      EditorState.readOnly.of(readOnly),
      EditorState.phrases.of({ Completions: suggestions, Whichever: whichever }),
      EditorView.contentAttributes.of(JSON.parse(attributes)),
      hint ? placeholder(hint) : [],
    ]);
    editor.current?.dispatch({ effects });
  }, [attributes, readOnly, hint, suggestions, whichever, settings, language, fill, overlays]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.eq(view.state.toText(value))) return;
    const annotations = [fromOutside.of(true), Transaction.addToHistory.of(false)];
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: value }, annotations });
  }, [value]);

  const isInvalid = (control as { "aria-invalid"?: boolean })["aria-invalid"];
  return (
    <div
      ref={host}
      className="fr-input fr-code-input"
      data-language={language}
      data-fill={fill}
      data-invalid={isInvalid}
      data-readonly={readOnly || undefined}
    />
  );
}

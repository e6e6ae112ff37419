import type { JsonObject } from "@fredica/core/model";
import { lazy, type ReactNode, Suspense } from "react";

export interface CodeInputProps {
  language: "template" | "condition" | "json";
  /** Attributes that give it its name. */
  control: object;
  value: string;
  onChange?(text: string): void;
  /** What may be read here, as `scopeSchema` gives it. It is asked only when names are wanted. */
  scope?(): JsonObject;
  /** The whole text is one value, such as a list, so an empty field suggests names at once. */
  wantsValue?: boolean;
  /** The JSON that stands in when the whole text is one value, and that is missing. Default null. */
  fallback?: string;
  readOnly?: boolean;
  placeholder?: string;
  /** Takes all the height that its parent has. */
  fill?: boolean;
}

/** What is left if the code editor cannot be fetched. */
function PlainInput({ control, value, onChange, readOnly, placeholder }: CodeInputProps): ReactNode {
  const shared = { ...control, value, readOnly, placeholder };
  return <textarea {...shared} className="fr-input fr-code" onChange={({ target }) => onChange?.(target.value)} />;
}

const CodeMirror = lazy(() =>
  import("./code-mirror").then(
    (loaded) => ({ default: loaded.CodeMirror }),
    () => ({ default: PlainInput }),
  ),
);

/** Text with highlighting and completion. Its code is loaded when it is first shown. */
export function CodeInput(props: CodeInputProps): ReactNode {
  const waiting = <div className="fr-input fr-code-input fr-code-waiting">{props.value.slice(0, 2000)}</div>;
  return (
    <Suspense fallback={waiting}>
      <CodeMirror {...props} />
    </Suspense>
  );
}

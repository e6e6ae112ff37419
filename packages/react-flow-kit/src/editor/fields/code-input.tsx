import { lazy, type ReactNode, Suspense } from "react";
import type { CodeInputProps } from "./code-input-props";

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

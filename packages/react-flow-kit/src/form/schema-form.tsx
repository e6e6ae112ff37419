import { lazy, type ReactNode, Suspense } from "react";
import { Spinner } from "../ui/feedback";
import type { SchemaFormProps } from "./form-context";

const Fields = lazy(async () => ({ default: (await import("./fields")).Fields }));

/** Controls for a JSON Schema. It renders no `form` element, and its code is loaded when first shown. */
export function SchemaForm(props: SchemaFormProps): ReactNode {
  return (
    <Suspense fallback={<Spinner />}>
      <Fields {...props} />
    </Suspense>
  );
}

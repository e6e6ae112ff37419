import { renderToString } from "react-dom/server";
import { expect, it } from "vitest";
import { WorkflowDefinitionEditor } from "./workflow-definition-editor";

it("renders on a server", () => {
  const value = { name: "<b>Nightly</b>", nodes: [{ id: "a", type: "MERGE" }] };
  expect(renderToString(<WorkflowDefinitionEditor value={value} onChange={() => {}} />)).toContain(
    'value="&lt;b&gt;Nightly&lt;/b&gt;"',
  );
});

it("says why a value cannot be drawn", () => {
  expect(renderToString(<WorkflowDefinitionEditor value={{ name: "w", nodes: 5 }} />)).toContain(
    "nodes must be a list",
  );
});

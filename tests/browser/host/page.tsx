import { createClient } from "@fredica/http/client";
import {
  FredicaProvider,
  MaterialRunWorkflowPanel,
  WorkflowDefinitionEditor,
  WorkflowDefListPage,
  WorkflowRunViewer,
} from "@fredica/react-flow-kit";
import { Root, SchemaForm } from "@fredica/react-flow-kit/ui";
import { StrictMode, useState, version } from "react";
import { createRoot } from "react-dom/client";

const client = createClient({ baseUrl: `${location.origin}/api` });

const nodeRenderers = { ECHO: ({ node }) => <em>Our {node.id}</em> };
const fieldRenderers = [
  {
    matches: ({ schema }) => schema.format === "color",
    component: ({ control, onChange }) => (
      <input {...control} type="color" onChange={({ target }) => onChange(target.value)} />
    ),
  },
];

const schema = {
  type: "object",
  properties: {
    size: { type: "integer", default: 3 },
    note: { anyOf: [{ type: "string" }, { type: "null" }] },
    tags: { type: "array", items: { type: "string" } },
    headers: { type: "object", additionalProperties: { type: "string" } },
    owner: { $ref: "#/$defs/person" },
    count: { type: "number" },
  },
  $defs: { person: { type: "object", properties: { name: { type: "string" }, boss: { $ref: "#/$defs/person" } } } },
};

function Host() {
  const [runId, setRunId] = useState();
  const [value, setValue] = useState({ unknown: [1], count: "%inputs.count%" });
  return (
    <FredicaProvider client={client} theme="light" nodeRenderers={nodeRenderers} fieldRenderers={fieldRenderers}>
      <p id="react">{version}</p>
      <div style={{ "--fredica-accent": "rgb(0, 90, 60)" }}>
        <MaterialRunWorkflowPanel
          defaultDefinitionId="paint"
          materialId="wall-7"
          onStarted={({ id }) => setRunId(id)}
        />
        {runId && <WorkflowRunViewer runId={runId} style={{ height: 600 }} />}
      </div>
      <div id="read-only">
        <FredicaProvider readOnly>
          <WorkflowDefListPage onOpen={() => {}} onCreate={() => {}} onOpenRun={() => {}} />
          {runId && <WorkflowRunViewer runId={runId} style={{ height: 600 }} />}
          <WorkflowDefinitionEditor definitionId="paint" style={{ height: 600 }} />
        </FredicaProvider>
      </div>
      <Root id="form">
        <SchemaForm schema={schema} value={value} onChange={setValue} label="Settings" />
        <output>{JSON.stringify(value)}</output>
      </Root>
    </FredicaProvider>
  );
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <Host />
  </StrictMode>,
);

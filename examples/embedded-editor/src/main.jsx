import { createClient } from "@fredica/http/client";
import { FredicaProvider, WorkflowDefinitionEditor } from "@fredica/react-flow-kit";
import "@fredica/react-flow-kit/styles.css";
import { createRoot } from "react-dom/client";
import "./theme.css";

const client = createClient({ baseUrl: "/api" });

const locale = navigator.language.startsWith("zh") ? "zh-CN" : "en";

function WaterCard({ node }) {
  const { bed = "a bed", litres = "?" } = node.payload_tpl ?? {};
  return (
    <div className="water-card">
      <strong>{String(litres)} L</strong> on {String(bed)}
    </div>
  );
}

function LitresSlider({ control, value, onChange, readOnly, schema }) {
  return (
    <div className="slider">
      <input
        {...control}
        type="range"
        min={schema.minimum}
        max={schema.maximum}
        disabled={readOnly}
        value={value ?? schema.minimum}
        onChange={(event) => onChange(event.target.valueAsNumber)}
      />
      <output>{value ?? "?"} L</output>
    </div>
  );
}

const nodeRenderers = { WATER: WaterCard };
const fieldRenderers = [
  { matches: ({ owner, path }) => owner === "WATER" && path[0] === "litres", component: LitresSlider },
];
const offered = new Set(["READ_SENSOR", "WATER", "NOTIFY", "CONDITION", "WAIT"]);

// With sign-in, recoveryKey names the user.
createRoot(document.getElementById("root")).render(
  <FredicaProvider
    client={client}
    locale={locale}
    recoveryKey="grower"
    nodeRenderers={nodeRenderers}
    fieldRenderers={fieldRenderers}
  >
    <header>
      <h1>Greenhouse</h1>
      <p>Automations</p>
    </header>
    <main>
      <WorkflowDefinitionEditor definitionId="morning" palette={(name) => offered.has(name)} />
    </main>
  </FredicaProvider>,
);

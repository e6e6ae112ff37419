import { createClient } from "@fredica/http/client";
import { FredicaProvider, forgetUnsavedWork, WorkflowDefinitionEditor } from "@fredica/react-flow-kit";
import { createRef, StrictMode, useState, version } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

// With no retries of its own, so that the editor's are what is tested.
const client = createClient({ baseUrl: "/api", retries: 0 });
const root = createRoot(document.getElementById("root"));
let scenes = 0;
Object.assign(window, { reactVersion: version, forgetUnsavedWork });

const CUSTOM = {
  nodeRenderers: { GREET: ({ node }) => <em>Greets {node.payload_tpl?.name}</em> },
  fieldRenderers: [
    {
      matches: ({ owner, path }) => owner === "GREET" && path[0] === "name",
      component: ({ control, value, onChange }) => (
        <select {...control} value={value} onChange={(event) => onChange(event.target.value)}>
          <option>Ada</option>
          <option>Grace</option>
        </select>
      ),
    },
    {
      matches: ({ owner }) => owner === "COUNT_WORDS",
      component: () => {
        throw new Error("The host's renderer broke.");
      },
    },
  ],
};

function Editor({ index, only, refuses, ...props }) {
  const [value, setValue] = useState(props.value);
  const [ref] = useState(createRef);
  window.host.editors[index] = { value, setValue, ref };
  const note = (name) => (detail) => window.host.calls.push([name, detail?.id ?? detail]);
  return (
    <div style={{ flex: 1, minWidth: 0, minHeight: 0 }} data-editor={index}>
      <WorkflowDefinitionEditor
        {...props}
        ref={ref}
        palette={only && ((name) => only.includes(name))}
        {...(value
          ? { value, onChange: refuses ? () => {} : setValue }
          : { onSaved: note("saved"), onOpenDefinition: note("opened"), onClose: () => note("closed")() })}
      />
    </div>
  );
}

/** Tests change the scene through this, as a page load costs far more. With `restyle`, the editors keep their state. */
window.show = ({ editors, alone, custom, hostInput, restyle, ...settings }) => {
  if (!restyle) window.host = { editors: [], calls: [], scene: ++scenes };
  const scene = (
    <div key={window.host.scene} style={{ display: "flex", flexDirection: "column", height: "100%" }}>
      {hostInput && <input aria-label="The host's field" defaultValue="abc" />}
      {editors.map((props, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes within a scene
        <Editor key={index} index={index} {...props} />
      ))}
    </div>
  );
  const provided = (
    <FredicaProvider client={client} {...settings} {...(custom && CUSTOM)}>
      {scene}
    </FredicaProvider>
  );
  flushSync(() => root.render(<StrictMode>{alone ? scene : provided}</StrictMode>));
};

import { createClient } from "@fredica/http/client";
import {
  FredicaProvider,
  forgetUnsavedWork,
  NetworkEditor,
  NetworkList,
  WorkflowDefinitionEditor,
  WorkflowDefListPage,
} from "@fredica/react-flow-kit";
import { useDefinitionList } from "@fredica/react-flow-kit/ui";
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

/** A part of the host's own, on the kit's data hook. */
function OwnNames() {
  const { data } = useDefinitionList();
  return <p data-own>{data?.flatMap(({ name, source_type }) => (source_type === "user" ? name : [])).join()}</p>;
}

function Other({ component, ...props }) {
  const Component = { NetworkEditor, NetworkList, OwnNames, WorkflowDefListPage }[component];
  return <Component {...props} />;
}

/**
 * Tests change the scene through this, as a page load costs far more. With `restyle`, the editors keep their state.
 * With `token`, the client is made anew.
 */
window.show = ({ editors, other, token, alone, custom, hostInput, restyle, ...settings }) => {
  if (!restyle) window.host = { editors: [], calls: [], scene: ++scenes };
  const scene = (
    <div key={window.host.scene} style={{ display: "flex", flexDirection: "column", height: "100%" }}>
      {hostInput && <input aria-label="The host's field" defaultValue="abc" />}
      {other && <Other {...other} />}
      {editors.map((props, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the list never changes within a scene
        <Editor key={index} index={index} {...props} />
      ))}
    </div>
  );
  const own = token && createClient({ baseUrl: "/api", retries: 0, headers: () => ({ token }) });
  const provided = (
    <FredicaProvider client={own ?? client} {...settings} {...(custom && CUSTOM)}>
      {scene}
    </FredicaProvider>
  );
  flushSync(() => root.render(<StrictMode>{alone ? scene : provided}</StrictMode>));
};

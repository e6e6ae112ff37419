import { createClient } from "@fredica/http/client";
import { FredicaProvider, NetworkEditor, NetworkList, NetworkRunViewer } from "@fredica/react-flow-kit";
import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";

const query = Object.fromEntries(new URLSearchParams(location.search));
const client = createClient({ baseUrl: "/api", headers: { tenant: query.tenant }, retries: 0 });

/** A host with the three components and the least routing. */
function Host() {
  const [view, show] = useState(query);
  if (view.run) return <NetworkRunViewer runId={view.run} onOpenNetwork={(edit) => show({ edit })} />;
  if (view.edit === undefined)
    return <NetworkList onOpen={(edit) => show({ edit })} onCreate={() => show({ edit: "" })} />;
  return (
    <NetworkEditor
      networkId={view.edit || undefined}
      onSaved={({ id }) => show({ edit: id })}
      onOpenRun={(run) => show({ run })}
      onClose={() => show({})}
    />
  );
}

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <FredicaProvider client={client} recoveryKey={query.tenant} locale={query.locale} readOnly={"readOnly" in query}>
      <Host />
    </FredicaProvider>
  </StrictMode>,
);

import type { ReactNode } from "react";
import { useClient } from "../provider/fredica-provider";
import { useResource } from "../provider/resources";
import { Dialog } from "../ui/dialog";
import { ErrorNotice, Spinner } from "../ui/feedback";
import { JsonView } from "../ui/json-view";
import { Tabs } from "../ui/tabs";
import { useTexts } from "./messages";
import { useRun } from "./run-context";

/** This is the one place that loads a whole run. */
export function RunDataDialog({ onClose }: { onClose(): void }): ReactNode {
  const { run } = useRun();
  const client = useClient();
  const texts = useTexts();
  const load = async () => {
    const { output, inputs, material, usage } = await client.runs.get(run.id);
    return { output, inputs, material, usage: Object.keys(usage).length > 0 ? usage : null };
  };
  const { data, error, refetch } = useResource(["runs", run.id, "data", run.status], load, { gcTime: 0 });
  const tabs = (["output", "inputs", "material", "usage"] as const).map(
    (part) =>
      data?.[part] != null && { id: part, label: texts[part], content: <JsonView name={part} value={data[part]} /> },
  );
  return (
    <Dialog title={texts.inputsAndOutput} description={<code>{run.id}</code>} size="wide" onClose={onClose}>
      <ErrorNotice error={error} onRetry={refetch} />
      {data ? <Tabs className="fr-run-data" label={texts.inputsAndOutput} tabs={tabs} /> : !error && <Spinner />}
    </Dialog>
  );
}

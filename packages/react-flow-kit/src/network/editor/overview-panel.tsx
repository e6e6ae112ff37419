import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { usePages } from "../../provider/resources";
import { patched } from "../../state/patched";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";
import { Callout, ErrorNotice, Spinner } from "../../ui/feedback";
import { useFormats } from "../../ui/formats";
import { TextAreaField, TextField } from "../../ui/inputs";
import { useCommonTexts } from "../../ui/messages";
import { Tabs } from "../../ui/tabs";
import { useNetworks } from "../client";
import { useTexts } from "../messages";
import { NetworkStatusBadge } from "../status-badge";
import { useEditing } from "./editor-context";
import { ProblemList } from "./problem-list";

const RUNS_REFRESH_MS = 3000;
const MOST_CONCURRENT_RUNS = 1000;

/** Beside the canvas while nothing is selected. */
export function OverviewPanel(): ReactNode {
  const texts = useTexts();
  const { validation, saving } = useEditing();
  const count = (validation?.errors.length ?? 0) + (validation?.warnings.length ?? 0);
  const problems = (
    <>
      {texts.check}
      {count > 0 && <Badge tone={validation?.errors.length ? "danger" : "warning"}>{count}</Badge>}
    </>
  );
  return (
    <Tabs
      label={texts.overview}
      tabs={[
        { id: "check", label: problems, content: <Check /> },
        saving.stored && { id: "runs", label: texts.runs, content: <Runs networkId={saving.stored.id} /> },
        { id: "settings", label: texts.settings, content: <Settings /> },
      ]}
    />
  );
}

function Check(): ReactNode {
  const texts = useTexts();
  const { validation, readOnly } = useEditing();
  return (
    <div className="fr-stack">
      {validation?.errors.length === 0 &&
        (validation.entries.some(({ can_start }) => can_start) ? (
          <Callout tone="success" icon={CircleCheck}>
            {texts.ready}
          </Callout>
        ) : (
          <Callout tone="warning">{texts.noEntry}</Callout>
        ))}
      {validation && <ProblemList {...validation} isLinked />}
      {!readOnly && (
        <ul className="fr-network-hints">
          {texts.hints.map((hint) => (
            <li key={hint}>{hint}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

function Runs({ networkId }: { networkId: string }): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const formats = useFormats();
  const networks = useNetworks();
  const { openRun } = useEditing();
  const { items, error, loadMore, reload } = usePages(
    ["networks", networkId, "runs"],
    (cursor) => networks.runs.list({ network_id: networkId, cursor, limit: 20 }),
    { refetchInterval: RUNS_REFRESH_MS },
  );
  return (
    <div className="fr-stack">
      <ErrorNotice error={error} onRetry={reload} />
      {!items && !error && <Spinner />}
      {items?.length === 0 && <p className="fr-muted">{texts.noRuns}</p>}
      <ul className="fr-network-rows">
        {items?.map(({ id, status, created_at, step_count, output_count, dry_run }) => (
          <li key={id}>
            <div className="fr-grow">
              <button type="button" className="fr-row-link" onClick={() => openRun(id)}>
                {formats.dateTime(created_at)}
              </button>
              <div className="fr-muted fr-small">
                {[texts.stepCount(step_count), texts.replyCount(output_count), dry_run && texts.dryRun]
                  .filter(Boolean)
                  .join(" · ")}
              </div>
            </div>
            <NetworkStatusBadge status={status} />
          </li>
        ))}
      </ul>
      {loadMore && <Button onClick={loadMore}>{common.loadMore}</Button>}
    </div>
  );
}

function Settings(): ReactNode {
  const texts = useTexts();
  const { network, readOnly, edit } = useEditing();
  const limitTo = (text: string): void => {
    const count = Math.min(Math.abs(Math.trunc(Number(text))), MOST_CONCURRENT_RUNS);
    edit(patched(network, { max_concurrent_runs: count || undefined }), "concurrent");
  };
  return (
    <div className="fr-stack">
      <TextAreaField
        label={texts.description}
        readOnly={readOnly}
        value={network.description ?? ""}
        onChange={(text) => edit(patched(network, { description: text || undefined }), "description")}
      />
      <TextField
        label={texts.concurrent}
        hint={texts.concurrentHelp}
        type="number"
        min={1}
        max={MOST_CONCURRENT_RUNS}
        placeholder="1"
        readOnly={readOnly}
        value={String(network.max_concurrent_runs ?? "")}
        onChange={limitTo}
      />
    </div>
  );
}

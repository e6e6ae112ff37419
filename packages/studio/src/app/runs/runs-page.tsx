import { MaterialRunWorkflowPanel } from "@fredica/react-flow-kit";
import {
  Button,
  Callout,
  Dialog,
  EmptyState,
  Page,
  PagedList,
  usePages,
  useResource,
} from "@fredica/react-flow-kit/ui";
import { Activity, Hand, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation, useSearchParams } from "wouter";
import { client } from "../client";
import { pathOf } from "../paths";
import { useWorkflowNames } from "../workflows/use-workflow-names";
import { useTexts } from "./messages";
import { NEEDS_ANSWER, RunFilters, useRunSearch } from "./run-filters";
import { RunRow } from "./run-row";

const MOST_COUNTED = 20;

export function RunsPage(): ReactNode {
  const texts = useTexts();
  const names = useWorkflowNames();
  const [, navigate] = useLocation();
  const [, setQuery] = useSearchParams();
  const [isStarting, setIsStarting] = useState(false);
  const search = useRunSearch();
  const runs = usePages(["runs", "list", search], (cursor) => client.runs.search({ ...search, cursor }), {
    // These may read every run.
    refetchInterval: search.text || search.created_before ? 30_000 : 2000,
  });

  const start = (
    <Button variant="primary" icon={Play} onClick={() => setIsStarting(true)}>
      {texts.start}
    </Button>
  );
  const empty = Object.values(search).some((value) => value !== undefined) ? (
    <EmptyState
      icon={Activity}
      title={texts.noMatch}
      actions={<Button onClick={() => setQuery({}, { replace: true })}>{texts.clear}</Button>}
    />
  ) : (
    <EmptyState icon={Activity} title={texts.none} />
  );
  return (
    <Page title={texts.title} description={texts.description} actions={start}>
      {!search.needs_answer && <WaitingRuns onShow={() => setQuery({ status: NEEDS_ANSWER }, { replace: true })} />}
      <RunFilters />
      <PagedList pages={runs} empty={empty}>
        {(run) => <RunRow key={run.id} run={run} name={names.get(run.workflow_def_id) ?? run.workflow_def_id} />}
      </PagedList>
      {isStarting && (
        <Dialog title={texts.start} onClose={() => setIsStarting(false)}>
          <MaterialRunWorkflowPanel
            defaultDefinitionId={search.workflow_def_id ?? undefined}
            onStarted={({ id }) => navigate(pathOf("runs", id))}
          />
        </Dialog>
      )}
    </Page>
  );
}

function WaitingRuns({ onShow }: { onShow(): void }): ReactNode {
  const texts = useTexts();
  const load = () => client.runs.search({ needs_answer: true, limit: MOST_COUNTED + 1 });
  const count = useResource(["runs", "list", "waiting"], load, { refetchInterval: 5000 }).data?.items.length;
  if (!count) return null;
  const show = (
    <Button size="small" onClick={onShow}>
      {texts.show}
    </Button>
  );
  return (
    <Callout
      tone="accent"
      icon={Hand}
      title={texts.waiting(count > MOST_COUNTED ? `${MOST_COUNTED}+` : `${count}`)}
      actions={show}
    />
  );
}

import { hasEnded, RUN_STATUSES, type RunSummary } from "@fredica/core/model";
import { MaterialRunWorkflowPanel } from "@fredica/react-flow-kit";
import {
  Button,
  DeleteDialog,
  Dialog,
  EmptyState,
  IconButton,
  ListRow,
  Options,
  Page,
  PagedList,
  RunBadges,
  StatusIcon,
  useCommonTexts,
  useFormats,
  usePages,
  useRefresh,
} from "@fredica/react-flow-kit/ui";
import { Activity, Play, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useLocation, useSearchParams } from "wouter";
import { client } from "../client";
import { pathOf } from "../paths";
import { useWorkflowNames } from "../workflows/use-workflow-names";
import { useTexts } from "./messages";

export function RunsPage(): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const names = useWorkflowNames();
  const [, navigate] = useLocation();
  const [query, setQuery] = useSearchParams();
  const [isStarting, setIsStarting] = useState(false);
  const status = RUN_STATUSES.find((known) => known === query.get("status"));
  const workflow_def_id = query.get("workflow") || undefined;
  const runs = usePages(
    ["runs", "list", status, workflow_def_id],
    (cursor) => client.runs.list({ cursor, status, workflow_def_id }),
    {
      refetchInterval: 2000,
    },
  );

  const filter = (
    name: string,
    label: string,
    everything: string,
    options: Iterable<readonly [string, string]>,
  ): ReactNode => (
    <select
      className="fr-input studio-filter"
      aria-label={label}
      value={query.get(name) ?? ""}
      onChange={({ target }) => setQuery({ ...Object.fromEntries(query), [name]: target.value }, { replace: true })}
    >
      <Options options={[["", everything], ...options]} />
    </select>
  );
  const actions = (
    <>
      {filter("workflow", texts.workflow, texts.anyWorkflow, names)}
      {filter(
        "status",
        texts.status,
        texts.anyStatus,
        RUN_STATUSES.map((each) => [each, common.status[each]]),
      )}
      <Button variant="primary" icon={Play} onClick={() => setIsStarting(true)}>
        {texts.start}
      </Button>
    </>
  );
  return (
    <Page title={texts.title} description={texts.description} actions={actions}>
      <PagedList
        pages={runs}
        empty={<EmptyState icon={Activity} title={status || workflow_def_id ? texts.noMatch : texts.none} />}
      >
        {(run) => <RunRow key={run.id} run={run} name={names.get(run.workflow_def_id) ?? run.workflow_def_id} />}
      </PagedList>
      {isStarting && (
        <Dialog title={texts.start} onClose={() => setIsStarting(false)}>
          <MaterialRunWorkflowPanel
            defaultDefinitionId={workflow_def_id}
            onStarted={({ id }) => navigate(pathOf("runs", id))}
          />
        </Dialog>
      )}
    </Page>
  );
}

function RunRow({ run, name }: { run: RunSummary; name: string }): ReactNode {
  const texts = useTexts();
  const { status } = useCommonTexts();
  const formats = useFormats();
  const refresh = useRefresh();
  const [isDeleting, setIsDeleting] = useState(false);
  const steps = texts.steps(formats.number(run.done_nodes), formats.number(run.total_nodes));
  return (
    <ListRow
      icon={<StatusIcon status={run.status} />}
      title={
        <Link href={pathOf("runs", run.id)} className="fr-row-link">
          {name}
        </Link>
      }
      badges={<RunBadges run={run} />}
      detail={`${status[run.status]} · ${run.error?.message ?? steps}`}
      aside={
        <>
          <span>{formats.dateTime(run.created_at)}</span>
          <span className="studio-figure">
            {run.completed_at !== null && formats.duration(run.completed_at - run.created_at)}
          </span>
        </>
      }
      actions={
        <>
          <IconButton
            icon={Trash2}
            label={texts.delete}
            disabled={!hasEnded(run.status)}
            onClick={() => setIsDeleting(true)}
          />
          {isDeleting && (
            <DeleteDialog
              name={`${name} · ${formats.dateTime(run.created_at)}`}
              consequence={texts.deleteHelp}
              onDelete={() => client.runs.delete(run.id).then(() => refresh("runs", "list"))}
              onClose={() => setIsDeleting(false)}
            />
          )}
        </>
      }
    />
  );
}

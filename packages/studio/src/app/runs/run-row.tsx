import type { FoundRun } from "@fredica/core";
import { hasEnded } from "@fredica/core/model";
import {
  DeleteDialog,
  IconButton,
  ListRow,
  RunBadges,
  StatusIcon,
  useCommonTexts,
  useErrorTexts,
  useFormats,
  useRefresh,
} from "@fredica/react-flow-kit/ui";
import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { client } from "../client";
import { pathOf } from "../paths";
import { useTexts } from "./messages";

export function RunRow({ run, name }: { run: FoundRun; name: string }): ReactNode {
  const texts = useTexts();
  const { status } = useCommonTexts();
  const formats = useFormats();
  const explain = useErrorTexts();
  const refresh = useRefresh();
  const [isDeleting, setIsDeleting] = useState(false);
  const share = !hasEnded(run.status) && `${Math.floor((100 * run.done_nodes) / (run.total_nodes || 1))}%`;
  const state = [status[run.status], run.error ? explain(run.error) : share].filter(Boolean).join(" · ");
  return (
    <ListRow
      icon={<StatusIcon status={run.status} />}
      title={
        <Link href={pathOf("runs", run.id)} className="fr-row-link">
          {name}
        </Link>
      }
      badges={<RunBadges run={run} />}
      detail={
        <>
          <div className="fr-truncate studio-inputs">
            {Object.entries(run.input_preview).map(([input, value]) => (
              <span key={input}>
                {input} <b>{value}</b>
              </span>
            ))}
          </div>
          <div className="fr-truncate">{state}</div>
        </>
      }
      aside={
        <>
          <code title={run.id}>{run.id.slice(-8)}</code>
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

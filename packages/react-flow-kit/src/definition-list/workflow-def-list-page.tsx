import type { DefinitionSummary } from "@fredica/core/model";
import { Plus, Workflow } from "lucide-react";
import { type CSSProperties, type ReactNode, useMemo, useState } from "react";
import { useDefinitionList } from "../provider/definitions";
import { useKit } from "../provider/fredica-provider";
import { Root } from "../provider/root";
import { Session } from "../session/session";
import { Button } from "../ui/button";
import { EmptyState, ErrorNotice, Spinner } from "../ui/feedback";
import { SearchInput } from "../ui/inputs";
import { Page, PagedList } from "../ui/page";
import { DefinitionRow, type ListCallbacks } from "./definition-row";
import { ImportButton } from "./import-button";
import { useTexts } from "./messages";

export interface WorkflowDefListPageProps extends ListCallbacks {
  /** With it, there is a "New workflow" button. */
  onCreate?(): void;
  /** The search and how many rows are shown, for a host that keeps them in its address. */
  view?: { search?: string; rows?: number };
  onViewChange?(view: { search: string; rows: number }): void;
  className?: string;
  style?: CSSProperties;
}

const ROWS_AT_A_TIME = 50;

/** The system workflows, to customize, and the user's own. */
export function WorkflowDefListPage({ className, style, ...props }: WorkflowDefListPageProps): ReactNode {
  return (
    <Root className={className} style={style}>
      <Session>
        <DefinitionList {...props} />
      </Session>
    </Root>
  );
}

function DefinitionList({ onCreate, view, onViewChange, ...callbacks }: WorkflowDefListPageProps): ReactNode {
  const texts = useTexts();
  const { readOnly } = useKit();
  const { data: all, error, refetch } = useDefinitionList();
  const [ownView, setOwnView] = useState<WorkflowDefListPageProps["view"]>();
  const { search = "", rows: count = ROWS_AT_A_TIME } = view ?? ownView ?? {};
  const show = onViewChange ?? setOwnView;
  const names = useMemo(() => new Map(all?.map(({ id, name }) => [id, name])), [all]);

  const wanted = search.trim().toLowerCase();
  const found = (all ?? []).filter(({ id, name, description = "" }) =>
    `${name} ${description} ${id}`.toLowerCase().includes(wanted),
  );
  const system = found.filter(({ source_type }) => source_type === "system");
  const own = found.filter(({ source_type }) => source_type !== "system").sort((a, b) => b.updated_at - a.updated_at);

  const section = (title: string, members: DefinitionSummary[], empty?: ReactNode): ReactNode => {
    const loadMore = members.length > count ? () => show({ search, rows: count + ROWS_AT_A_TIME }) : undefined;
    return (
      <section className="fr-definitions" aria-label={title}>
        <h2>{title}</h2>
        <PagedList pages={{ items: members.slice(0, count), error: null, loadMore, reload: refetch }} empty={empty}>
          {(item) => (
            <DefinitionRow
              key={item.id}
              {...callbacks}
              definition={item}
              parentName={names.get(item.parent_def_id ?? "")}
            />
          )}
        </PagedList>
      </section>
    );
  };
  const actions = (
    <>
      <SearchInput label={texts.search} value={search} onChange={(typed) => show({ search: typed, rows: count })} />
      {!readOnly && <ImportButton onOpen={callbacks.onOpen} />}
      {!readOnly && onCreate && (
        <Button variant="primary" icon={Plus} onClick={() => onCreate()}>
          {texts.create}
        </Button>
      )}
    </>
  );
  const none = wanted ? (
    <EmptyState title={texts.noMatch} />
  ) : (
    <EmptyState icon={Workflow} title={texts.noneYet}>
      {!readOnly && texts.noneYetHelp}
    </EmptyState>
  );
  return (
    <Page title={texts.title} description={texts.description} actions={actions}>
      <ErrorNotice error={error} onRetry={refetch} />
      {!all && !error && <Spinner />}
      {system.length > 0 && section(texts.builtIn, system)}
      {all && (own.length > 0 || !wanted || system.length === 0) && section(texts.yours, own, none)}
    </Page>
  );
}

import type { RunSearch } from "@fredica/core";
import { RUN_STATUSES } from "@fredica/core/model";
import { SearchInput, useCommonTexts } from "@fredica/react-flow-kit/ui";
import type { ReactNode } from "react";
import { useSearchParams } from "wouter";
import { FilterSelect } from "../filter-select";
import { useAddressField } from "../use-address-field";
import { useSettled } from "../use-settled";
import { useWorkflowNames } from "../workflows/use-workflow-names";
import { useTexts } from "./messages";

export const NEEDS_ANSWER = "needs_answer";

/** The start of a local date, some days on, in Unix seconds. */
function startOf(date: string | null, daysOn: number): number | undefined {
  const start = new Date(`${date}T00:00`);
  return start.setDate(start.getDate() + daysOn) / 1000 || undefined;
}

/** What the filters ask for. They are kept in the address. */
export function useRunSearch(): RunSearch {
  const [query] = useSearchParams();
  const status = RUN_STATUSES.find((known) => known === query.get("status"));
  return {
    text: useSettled(query.get("search")?.trim() ?? "") || undefined,
    workflow_def_id: query.get("workflow") || undefined,
    status,
    needs_answer: query.get("status") === NEEDS_ANSWER || undefined,
    // Such a run needs no one's attention any more.
    carried_on: status === "failed" || status === "cancelled" ? false : undefined,
    created_from: startOf(query.get("from"), 0),
    created_before: startOf(query.get("to"), 1),
  };
}

export function RunFilters(): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const statuses = RUN_STATUSES.map((status) => [status, common.status[status]] as const);
  return (
    <div className="fr-row studio-filters">
      <SearchInput label={texts.search} {...useAddressField("search")} />
      <FilterSelect
        label={texts.workflow}
        options={[["", texts.anyWorkflow], ...useWorkflowNames()]}
        {...useAddressField("workflow")}
      />
      <FilterSelect
        label={texts.status}
        options={[["", texts.anyStatus], [NEEDS_ANSWER, texts.needsAnswer], ...statuses]}
        {...useAddressField("status")}
      />
      <DateFilter name="from" label={texts.from} />
      <DateFilter name="to" label={texts.to} />
    </div>
  );
}

function DateFilter({ name, label }: { name: string; label: string }): ReactNode {
  const { value, onChange } = useAddressField(name);
  return (
    <label className="fr-row studio-date">
      {label}
      <input
        type="date"
        className="fr-input studio-filter"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}

import type { JsonObject, Schedule } from "@fredica/core";
import {
  ActionDialog,
  Button,
  Callout,
  CheckField,
  Fold,
  newRequestId,
  Options,
  SchemaForm,
  TextField,
  useAction,
  useCheckedForm,
  useCommonTexts,
  useFormats,
  useKit,
  useRefresh,
  useResource,
  useRunnableDefinition,
  WorkflowSelect,
} from "@fredica/react-flow-kit/ui";
import { type ReactNode, useId, useState } from "react";
import { client } from "../client";
import { useFields } from "../use-fields";
import { describeCron } from "./describe-cron";
import { useTexts } from "./messages";

const USUAL_TIMES = { hourly: "0 * * * *", daily: "0 9 * * *", weekdays: "0 9 * * 1-5", monthly: "0 9 1 * *" } as const;

/** Edits a schedule, or with none adds one. */
export function ScheduleDialog({ schedule, onClose }: { schedule: Schedule | undefined; onClose(): void }): ReactNode {
  const texts = useTexts();
  const common = useCommonTexts();
  const formats = useFormats();
  const { locale } = useKit();
  const refresh = useRefresh();
  const zones = useId();
  const [fields, bind] = useFields({
    name: schedule?.name ?? "",
    workflow_def_id: schedule?.workflow_def_id ?? "",
    cron: schedule?.cron ?? USUAL_TIMES.daily,
    timezone: schedule?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
    overlaps: schedule?.overlap === "allow",
    catch_up: String(schedule?.catch_up ?? 1),
    offset: String(schedule?.business_date_offset ?? 0),
  });
  const { workflow_def_id, cron, timezone } = fields;
  const { data: definition } = useRunnableDefinition(workflow_def_id);
  const form = useCheckedForm(definition?.input_schema, schedule?.inputs);
  const preview = useResource(
    ["schedules", "preview", cron, timezone],
    () => client.schedules.preview({ cron, timezone, count: 3 }),
    {
      enabled: cron !== "" && timezone !== "",
    },
  );

  const wrong = Object(preview.error).code === "invalid_schedule" ? Object(preview.error).details : {};
  // With an id of its own, a second try after a lost answer makes no second schedule.
  const [request_id] = useState(newRequestId);
  const save = useAction(async () => {
    const inputs = (form.props.value ?? {}) as JsonObject;
    if (!(await form.check(inputs)) || wrong.cron || wrong.timezone) return;
    const chosen = {
      name: fields.name.trim() || null,
      workflow_def_id,
      cron,
      timezone,
      inputs,
      overlap: fields.overlaps ? ("allow" as const) : ("skip" as const),
      catch_up: Number(fields.catch_up),
      business_date_offset: Number(fields.offset),
    };
    if (schedule) await client.schedules.update({ ...chosen, id: schedule.id, expected_version: schedule.version });
    else await client.schedules.create({ ...chosen, request_id });
    await refresh("schedules");
    onClose();
  });
  const changeWorkflow = (id: string): void => {
    bind("workflow_def_id").onChange(id);
    form.props.onChange(undefined);
  };

  return (
    <ActionDialog title={schedule ? texts.edit : texts.add} confirmLabel={common.save} action={save} onClose={onClose}>
      <WorkflowSelect value={workflow_def_id} onChange={changeWorkflow} />
      {definition && <SchemaForm {...form.props} label={texts.inputs} owner={definition.id} foldOptional />}
      <div className="studio-pair">
        <TextField
          label={texts.cron}
          className="fr-input fr-code"
          required
          error={wrong.cron && texts.badCron}
          {...bind("cron")}
        />
        <TextField
          label={texts.timezone}
          list={zones}
          required
          error={wrong.timezone && texts.badZone}
          {...bind("timezone")}
        />
        <datalist id={zones}>
          <Options options={["UTC", ...Intl.supportedValuesOf("timeZone")].map((zone) => [zone, ""])} />
        </datalist>
      </div>
      <div className="fr-row">
        {(Object.keys(USUAL_TIMES) as (keyof typeof USUAL_TIMES)[]).map((usual) => (
          <Button
            key={usual}
            size="small"
            aria-pressed={cron === USUAL_TIMES[usual]}
            onClick={() => bind("cron").onChange(USUAL_TIMES[usual])}
          >
            {texts.usual[usual]}
          </Button>
        ))}
      </div>
      <Callout tone="neutral" title={!preview.error && describeCron(cron, locale)}>
        {preview.data?.map((at) => formats.dateTime(at, timezone)).join("\n") ?? "\n\n\n"}
      </Callout>
      <TextField label={texts.name} placeholder={definition?.name} maxLength={1000} {...bind("name")} />
      <Fold label={texts.more}>
        <CheckField label={texts.overlap} {...bind("overlaps")} />
        <TextField
          label={texts.catchUp}
          hint={texts.catchUpHelp}
          type="number"
          min={0}
          max={1000}
          {...bind("catch_up")}
        />
        <TextField
          label={texts.offset}
          hint={texts.offsetHelp}
          type="number"
          min={-3660}
          max={3660}
          {...bind("offset")}
        />
      </Fold>
    </ActionDialog>
  );
}

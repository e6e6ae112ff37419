import {
  isBooleanSchema,
  isObject,
  type Json,
  type JsonObject,
  type JsonSchema,
  verdictFieldOf,
} from "@fredica/core/model";
import { Check, Send, X } from "lucide-react";
import { type FormEvent, type ReactNode, useMemo } from "react";
import { SchemaForm } from "../../form/schema-form";
import { useCheckedForm } from "../../form/use-checked-form";
import { useAction } from "../../provider/resources";
import { Button } from "../../ui/button";
import { ErrorNotice } from "../../ui/feedback";
import { useTexts } from "../messages";
import { withDefaults } from "./with-defaults";

/** A yes or no, or a field such as `approved`, becomes two buttons. `rest` is what is left for the form. */
function readQuestion(schema: JsonSchema | undefined): { isVerdict: boolean; field?: string; rest?: JsonObject } {
  if (!isObject(schema)) return { isVerdict: false, rest: {} };
  if (isBooleanSchema(schema)) return { isVerdict: true };
  const field = verdictFieldOf(schema);
  if (field === undefined) return { isVerdict: false, rest: schema };
  const { [field]: _, ...properties } = schema.properties as JsonObject;
  return { isVerdict: true, field, rest: { ...schema, properties } };
}

export function AnswerForm({
  schema,
  onSend,
}: {
  schema: JsonSchema | undefined;
  onSend(value: Json): Promise<void>;
}): ReactNode {
  const texts = useTexts();
  const { isVerdict, field, rest } = useMemo(() => readQuestion(schema), [schema]);
  const form = useCheckedForm(schema);
  const send = useAction(async (approved: boolean) => {
    const typed = withDefaults(rest, form.props.value) ?? {};
    const value = !isVerdict ? typed : field ? { ...(typed as JsonObject), [field]: approved } : approved;
    if (await form.check(value)) await onSend(value);
  });
  const answer = (event: FormEvent<HTMLButtonElement>, approved: boolean): void => {
    if (event.currentTarget.form?.reportValidity()) send.run(approved);
  };
  return (
    // Enter in a field must not pick a side.
    <form className="fr-stack" onSubmit={(event) => event.preventDefault()}>
      {rest && <SchemaForm {...form.props} schema={rest} label={schema ? texts.yourAnswer : texts.optionalAnswer} />}
      <ErrorNotice error={send.error} />
      <div className="fr-row">
        <Button
          variant="primary"
          icon={isVerdict ? Check : Send}
          busy={send.busy}
          onClick={(event) => answer(event, true)}
        >
          {isVerdict ? texts.approve : texts.sendAnswer}
        </Button>
        {isVerdict && (
          <Button icon={X} disabled={send.busy} onClick={(event) => answer(event, false)}>
            {texts.reject}
          </Button>
        )}
      </div>
    </form>
  );
}

import { isObject, type Json, type JsonObject, type JsonSchema } from "@fredica/core/model";
import { Check, Send, X } from "lucide-react";
import { type FormEvent, type ReactNode, useMemo } from "react";
import { SchemaForm } from "../../form/schema-form";
import { useCheckedForm } from "../../form/use-checked-form";
import { useAction } from "../../provider/resources";
import { Button } from "../../ui/button";
import { ErrorNotice } from "../../ui/feedback";
import { useTexts } from "../messages";
import { withDefaults } from "./with-defaults";

const isBoolean = (schema: Json | undefined): boolean => isObject(schema) && schema.type === "boolean";

/** A yes or no, or a field named `approved`, becomes two buttons. `rest` is what is left for the form. */
function readQuestion(schema: JsonSchema | undefined): { isVerdict: boolean; rest: JsonObject | undefined } {
  if (!isObject(schema)) return { isVerdict: false, rest: {} };
  if (isBoolean(schema)) return { isVerdict: true, rest: undefined };
  const { approved, ...others } = isObject(schema.properties) ? schema.properties : {};
  return isBoolean(approved)
    ? { isVerdict: true, rest: { ...schema, properties: others } }
    : { isVerdict: false, rest: schema };
}

export function AnswerForm({
  schema,
  onSend,
}: {
  schema: JsonSchema | undefined;
  onSend(value: Json): Promise<void>;
}): ReactNode {
  const texts = useTexts();
  const { isVerdict, rest } = useMemo(() => readQuestion(schema), [schema]);
  const form = useCheckedForm(schema);
  const send = useAction(async (approved: boolean) => {
    const typed = withDefaults(rest, form.props.value) ?? {};
    const value = !isVerdict ? typed : rest ? { ...(typed as JsonObject), approved } : approved;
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

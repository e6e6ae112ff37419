import { getOwn, type JsonSchema, typeNames } from "@fredica/core/model";
import type { ReactNode } from "react";
import { useTexts as useFieldTexts } from "../fields/messages";
import { propertiesOf } from "../fields/schema-edits";
import { useTexts } from "./messages";

interface Contract {
  gives?: JsonSchema;
  wants?: JsonSchema;
}

/** Of several shapes that a slot takes, the first is the one to aim for. */
export function preferredShape(wants: JsonSchema | undefined): JsonSchema | undefined {
  return (getOwn(getOwn(wants, "anyOf"), 0) as JsonSchema | undefined) ?? wants;
}

/** The fields that a slot gives its sub-workflow, and those that it wants back. */
export function SlotContract({ gives, wants }: Contract): ReactNode {
  const texts = useTexts();
  const kinds: Record<string, string> = useFieldTexts().kinds;
  const typeOf = (schema: JsonSchema | undefined): string => kinds[typeNames(schema)[0] ?? "any"] ?? "";
  const sides = [
    { title: texts.gives, schema: gives },
    { title: texts.wants, schema: preferredShape(wants) },
  ];
  return sides.map(({ title, schema }) => {
    const fields = propertiesOf(schema);
    return (
      schema !== undefined && (
        <div key={title} className="fr-contract">
          <h4>{title}</h4>
          {fields.length === 0 && typeOf(schema)}
          {fields.map(({ name, schema: field }) => (
            <span key={name}>
              <code>{name}</code> {typeOf(field)}
            </span>
          ))}
        </div>
      )
    );
  });
}

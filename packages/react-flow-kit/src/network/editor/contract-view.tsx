import { getOwn, isObject, type Json, typeNames } from "@fredica/core/model";
import { type Contract, namedInputs } from "@fredica/network/model";
import type { ReactNode } from "react";
import { useTexts } from "../messages";

interface FieldRow {
  name: string;
  schema: Json;
  isNeeded?: boolean;
}

function Fields({ title, rows, ifNone }: { title: string; rows: FieldRow[]; ifNone: string }): ReactNode {
  const texts = useTexts();
  return (
    <div>
      <h4>{title}</h4>
      {rows.length === 0 && <p className="fr-muted fr-small">{ifNone}</p>}
      {rows.map(({ name, schema, isNeeded }) => (
        <div key={name} className="fr-network-field">
          <code>{name}</code>
          <span>{[typeNames(schema).join(" | "), isNeeded && texts.required].filter(Boolean).join(" · ")}</span>
        </div>
      ))}
    </div>
  );
}

/** What a workflow takes and gives, by the names that a network matches. */
export function ContractView({ contract }: { contract: Contract }): ReactNode {
  const texts = useTexts();
  const inputs = namedInputs(contract.input_schema);
  const fields = getOwn(contract.output_schema, "properties");
  const outputs = Object.entries(isObject(fields) ? fields : {}).map(([name, schema]) => ({ name, schema }));
  const isUnknown = contract.output_schema !== null && !isObject(fields);
  return (
    <div className="fr-network-contract">
      <Fields title={texts.takes} rows={inputs ?? []} ifNone={inputs ? texts.nothing : texts.takesAll} />
      <Fields title={texts.gives} rows={outputs} ifNone={isUnknown ? texts.givesUnknown : texts.nothing} />
    </div>
  );
}

import { isObject, type Json, type JsonObject, type ReadPath } from "@fredica/core/model";
import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { freeName } from "../../state/free-name";
import { Button, IconButton } from "../../ui/button";
import { useFollowRename } from "./follow-rename";
import { JsonField, type ValueProps } from "./json-field";
import { useTexts } from "./messages";
import { FieldNameInput } from "./name-input";
import { renameKey } from "./schema-edits";
import { TemplateInput } from "./template-input";

/** Typing the quotes of a string must not turn a JSON field into a text field under the cursor. */
function MappedValue({ name, value, onChange, readOnly }: ValueProps & { name: string }): ReactNode {
  const label = useTexts().valueFor(name);
  const [wasText] = useState(typeof value === "string");
  if (!wasText || typeof value !== "string")
    return <JsonField label={label} value={value} onChange={(next) => onChange(next ?? null)} readOnly={readOnly} />;
  return (
    <TemplateInput
      schema={{}}
      control={{ "aria-label": label }}
      placeholder="%context.…%"
      {...{ value, onChange, readOnly }}
    />
  );
}

/** An object whose fields the user names, each with a template for its value. */
export function MappingEditor({ value, onChange, readOnly, readAs }: ValueProps & { readAs?: ReadPath }): ReactNode {
  const follow = useFollowRename(readAs);
  const texts = useTexts();
  const fields: JsonObject = isObject(value) ? value : {};
  const names = Object.keys(fields);
  const [added, setAdded] = useState<string>();
  const add = (): void => {
    const name = freeName("field", new Set(names));
    setAdded(name);
    onChange({ ...fields, [name]: "" });
  };
  const remove = (name: string): void => {
    const { [name]: _, ...rest } = fields;
    onChange(names.length > 1 ? rest : undefined);
  };
  return (
    <div className="fr-rows">
      {names.map((name, row) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row must keep its focus when it is renamed
        <div key={row} className="fr-mapping-row">
          <FieldNameInput
            value={name}
            readOnly={readOnly}
            taken={new Set(names)}
            isNew={name === added}
            onRename={(next) => {
              onChange(renameKey(fields, name, next));
              follow(name, next);
            }}
          />
          <MappedValue
            name={name}
            value={fields[name]}
            onChange={(next) => onChange({ ...fields, [name]: next as Json })}
            readOnly={readOnly}
          />
          {!readOnly && <IconButton size="small" icon={X} label={texts.remove(name)} onClick={() => remove(name)} />}
        </div>
      ))}
      {readOnly ? (
        names.length === 0 && <p className="fr-muted fr-small">{texts.noFields}</p>
      ) : (
        <Button size="small" icon={Plus} onClick={add}>
          {texts.addField}
        </Button>
      )}
    </div>
  );
}

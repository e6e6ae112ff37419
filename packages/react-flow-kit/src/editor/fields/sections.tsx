import { fieldsOf, getOwn, isObject, type Json, type JsonSchema, type ReadPath } from "@fredica/core/model";
import { type ReactNode, useContext, useId } from "react";
import type { FieldRenderer, FieldRendererProps, FormProblem } from "../../form/field-renderer";
import { SchemaForm } from "../../form/schema-form";
import { useResource } from "../../provider/resources";
import { useEditor } from "../editor-context";
import { findNode } from "../state/edits";
import { resultPath } from "./follow-rename";
import type { ValueProps } from "./json-field";
import { MappingEditor } from "./mapping-editor";
import { useTexts } from "./messages";
import { type BuilderOptions, canBuild, SchemaBuilder } from "./schema-builder";
import { SiteContext } from "./site";
import { TemplateInput } from "./template-input";
import { ValueSection } from "./value-section";

interface Titled extends ValueProps {
  title: string;
  hint?: string;
}

export function SchemaSection({
  closed,
  defaults,
  readAs,
  ...section
}: Titled & BuilderOptions & { bare?: boolean }): ReactNode {
  const { title, value, onChange, readOnly } = section;
  return (
    <ValueSection {...section} fitsForm={canBuild(value)}>
      <SchemaBuilder label={title} {...{ value, onChange, readOnly, closed, defaults, readAs }} />
    </ValueSection>
  );
}

function ResultSchema({ path, value, onChange, readOnly }: FieldRendererProps): ReactNode {
  const node = findNode(useEditor().definition, useContext(SiteContext)?.nodeId);
  const readAs = node && resultPath(node);
  return (
    <SchemaSection bare closed title={path.join()} value={value ?? undefined} {...{ onChange, readOnly, readAs }} />
  );
}

/** Offers the saved models, and takes any other id too, as the host may have more. */
function ModelInput({ control, value, onChange, readOnly }: FieldRendererProps): ReactNode {
  const { client } = useEditor();
  const list = useId();
  const models = useResource(["models", "ids"], () => client?.models?.list() ?? { items: [] });
  return (
    <>
      <input
        {...control}
        className="fr-input"
        list={list}
        readOnly={readOnly}
        value={typeof value === "string" ? value : ""}
        onChange={({ target }) => onChange(target.value || undefined)}
      />
      <datalist id={list}>
        {models.data?.items.map(({ id }) => (
          <option key={id} value={id} />
        ))}
      </datalist>
    </>
  );
}

interface TemplateSectionProps extends Titled {
  readAs?: ReadPath;
  /** Of what the template must give. Without fields in it, the user names them. */
  schema?: JsonSchema;
  owner?: string;
  problems?: readonly FormProblem[];
}

/** Edits a template: a payload, a mapping or the output. It must be inside a `SiteContext`. */
export function TemplateSection({ readAs, schema, owner, problems, ...section }: TemplateSectionProps): ReactNode {
  const texts = useTexts();
  const { title, value, onChange, readOnly } = section;
  const known = fieldsOf(schema);
  const schemaField = useEditor().catalogue.taskTypes.get(owner ?? "")?.output_hint?.field;
  const renderers: FieldRenderer[] = [
    { matches: ({ path }) => path.join() === schemaField, component: ResultSchema },
    { matches: ({ path }) => path.join() === "model_id", component: ModelInput },
  ];
  // The form itself shows the other fields of a schema that allows them.
  const isInForm = (name: string): boolean =>
    known.has(name) || (known.size > 0 && !!getOwn(schema, "additionalProperties"));
  const entries = Object.entries(isObject(value) ? value : {});
  const [listed, others] = [entries.filter(([name]) => isInForm(name)), entries.filter(([name]) => !isInForm(name))];
  const changeOthers = (next: Json | undefined): void =>
    onChange({ ...Object.fromEntries(listed), ...(next as object) });
  const takesNothing =
    isObject(getOwn(schema, "properties")) && known.size === 0 && !getOwn(schema, "additionalProperties");
  if (typeof value === "string") {
    return (
      <ValueSection {...section} fitsForm>
        <TemplateInput schema={{}} control={{ "aria-label": title }} {...{ value, onChange, readOnly }} />
      </ValueSection>
    );
  }
  return (
    <ValueSection {...section} fitsForm={value === undefined || isObject(value)}>
      {known.size > 0 && (
        <SchemaForm
          label={title}
          renderers={renderers}
          templateInput={TemplateInput}
          {...{ schema, value, onChange, readOnly, owner, problems }}
        />
      )}
      {known.size > 0 && others.length > 0 && <h4>{texts.otherFields}</h4>}
      {others.length > 0 || (known.size === 0 && !takesNothing) ? (
        <MappingEditor
          value={Object.fromEntries(others)}
          onChange={listed.length > 0 ? changeOthers : onChange}
          readOnly={readOnly}
          readAs={readAs}
        />
      ) : (
        takesNothing && <p className="fr-muted fr-small">{texts.noFields}</p>
      )}
    </ValueSection>
  );
}

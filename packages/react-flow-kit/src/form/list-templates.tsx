import { getOwn } from "@fredica/core/model";
import type { ArrayFieldItemTemplateProps, ArrayFieldTemplateProps, ObjectFieldTemplateProps } from "@rjsf/utils";
import { ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "../ui/button";
import { useCommonTexts } from "../ui/messages";
import { useForm } from "./form-context";
import { useTexts } from "./messages";

function AddButton({ title, onClick }: { title: string; onClick(): void }): ReactNode {
  const label = useTexts().addTo(title);
  const { add } = useCommonTexts();
  if (useForm().readOnly) return null;
  return (
    <Button className="fr-form-add" size="small" icon={Plus} aria-label={label} onClick={() => onClick()}>
      {add}
    </Button>
  );
}

const MOST_OPTIONAL_IN_VIEW = 4;

function ObjectFieldTemplate(props: ObjectFieldTemplateProps): ReactNode {
  const { properties, schema, title, fieldPathId, onAddProperty } = props;
  const texts = useTexts();
  const { foldOptional, problems = [] } = useForm();
  const optional = properties.filter(({ name }) => !schema.required?.includes(name));
  const folds = foldOptional && fieldPathId.path.length === 0 && optional.length > MOST_OPTIONAL_IN_VIEW;
  const folded = folds ? optional : [];
  const hidesProblem = folded.some(({ name }) => problems.some(({ path }) => path[0] === name));
  const [hidesValue] = useState(() => folded.some(({ name }) => getOwn(props.formData, name) !== undefined));
  const others = schema.additionalProperties;
  return (
    <div className="fr-stack">
      {properties.map((field) => !folded.includes(field) && field.content)}
      {folds && (
        <details
          className="fr-fold"
          open={hidesValue}
          ref={(fold) => void (hidesProblem && fold?.setAttribute("open", ""))}
        >
          <summary>{texts.moreOptions}</summary>
          <div className="fr-stack">{folded.map(({ content }) => content)}</div>
        </details>
      )}
      {typeof others === "object" && others.type && <AddButton title={title} onClick={onAddProperty} />}
    </div>
  );
}

function ArrayFieldTemplate({ items, canAdd, title, onAddClick }: ArrayFieldTemplateProps): ReactNode {
  return (
    <div className="fr-stack">
      {items}
      {canAdd && <AddButton title={title} onClick={onAddClick} />}
    </div>
  );
}

function ArrayFieldItemTemplate({ children, index, buttonsProps }: ArrayFieldItemTemplateProps): ReactNode {
  const texts = useTexts();
  const { hasMoveUp, onMoveUpItem, onRemoveItem } = buttonsProps;
  return (
    <div className="fr-form-item">
      {children}
      {!useForm().readOnly && (
        <>
          <IconButton size="small" icon={ArrowUp} label={texts.moveUp} disabled={!hasMoveUp} onClick={onMoveUpItem} />
          <IconButton size="small" icon={X} label={texts.remove(String(index + 1))} onClick={onRemoveItem} />
        </>
      )}
    </div>
  );
}

export const listTemplates = { ObjectFieldTemplate, ArrayFieldTemplate, ArrayFieldItemTemplate };

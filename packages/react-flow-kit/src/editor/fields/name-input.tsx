import { type InputHTMLAttributes, type ReactNode, useId, useState } from "react";
import { useTexts } from "./messages";

interface NameInputProps extends Omit<InputHTMLAttributes<HTMLInputElement>, "value" | "onChange"> {
  value: string;
  /** Why a name cannot be used, or undefined. */
  refuse(name: string): string | undefined;
  onRename(name: string): void;
}

/** A name that changes when it is finished, so that what is typed on the way clashes with nothing. */
export function NameInput({ value, refuse, onRename, ...input }: NameInputProps): ReactNode {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const name = typed?.trim() ?? value;
  const fault = name === value ? undefined : refuse(name);
  const finish = (): void => {
    setTyped(undefined);
    if (name !== value && !fault) onRename(name);
  };
  return (
    <div className="fr-name-input">
      <input
        className="fr-input fr-code"
        spellCheck={false}
        autoComplete="off"
        {...input}
        {...(fault && { "aria-invalid": true, "aria-describedby": id })}
        value={typed ?? value}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={finish}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing) return;
          if (event.key === "Enter") event.preventDefault();
          if (event.key === "Enter" && !fault) finish();
          if (event.key !== "Escape" || typed === undefined) return;
          event.preventDefault();
          setTyped(undefined);
        }}
      />
      {fault && (
        <div id={id} className="fr-field-error" role="alert">
          {fault}
        </div>
      )}
    </div>
  );
}

interface FieldNameProps extends Pick<NameInputProps, "value" | "readOnly" | "onRename"> {
  taken: ReadonlySet<string>;
  /** It was just added, so its name is ready to be typed over. */
  isNew: boolean;
}

export function FieldNameInput({ taken, isNew, ...input }: FieldNameProps): ReactNode {
  const texts = useTexts();
  return (
    <NameInput
      {...input}
      aria-label={texts.fieldName}
      autoFocus={isNew}
      onFocus={({ target }) => isNew && target.select()}
      refuse={(name) => (name === "" ? texts.nameEmpty : taken.has(name) ? texts.nameTaken : undefined)}
    />
  );
}

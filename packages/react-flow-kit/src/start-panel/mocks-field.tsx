import type { EditableNode } from "@fredica/core/model";
import type { ReactNode } from "react";
import { JsonInput } from "../form/json-input";
import { viewOf } from "../kinds/kind-views";
import { Field } from "../ui/field";
import { Fold } from "../ui/inputs";
import { useTexts } from "./messages";
import type { Starting } from "./use-start";

interface MocksFieldProps {
  start: Starting;
  /** A workflow's nodes, or the id of a workflow in a network, where mocks are given for each. */
  of: readonly EditableNode[] | string;
}

/** The results that a dry run takes in place of simulated ones. */
export function MocksField({ start, of }: MocksFieldProps): ReactNode {
  const texts = useTexts();
  const isNetwork = typeof of === "string";
  const step = isNetwork ? undefined : of.find(({ type }) => viewOf(type)?.takesMocks);
  const example = { [step?.id ?? "step"]: { text: "…" } };
  const stray = /mocks has (?:the key )?"(.*?)"/.exec(start.mocksFault ?? "")?.[1];
  const error = start.mocksFault && (stray ? texts.strayMock(stray) : texts.badMocks);
  return (
    <Fold
      key={start.mocksFault}
      label={start.mocks === undefined ? texts.mocksFold : texts.mocksGiven}
      startsOpen={start.mocks !== undefined}
    >
      <Field label={texts.mocks} hint={isNetwork ? texts.networkMocksHelp : texts.mocksHelp} error={error}>
        {(control) => (
          <JsonInput
            control={control}
            value={start.mocks}
            onChange={start.setMocks}
            placeholder={JSON.stringify(isNetwork ? { [of]: example } : example)}
          />
        )}
      </Field>
    </Fold>
  );
}

import { Button, Callout } from "@fredica/react-flow-kit/ui";
import { Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTexts } from "./messages";
import { ModelDialog } from "./model-dialog";
import { useHasChatModel } from "./use-models";

/** While there is no chat model, says what one is for and offers to add it on the spot. */
export function ModelOffer(): ReactNode {
  const texts = useTexts();
  const [isAdding, setIsAdding] = useState(false);
  const add = (
    <Button size="small" onClick={() => setIsAdding(true)}>
      {texts.add}
    </Button>
  );
  return (
    <>
      {useHasChatModel() === false && (
        <Callout tone="accent" icon={Sparkles} title={texts.offer} actions={add}>
          {texts.offerHelp}
        </Callout>
      )}
      {isAdding && <ModelDialog onClose={() => setIsAdding(false)} />}
    </>
  );
}

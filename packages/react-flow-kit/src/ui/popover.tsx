import * as Radix from "@radix-ui/react-popover";
import type { ReactElement, ReactNode } from "react";
import { useOverlayContainer } from "../provider/root";

interface PopoverProps extends Pick<Radix.PopoverProps, "open" | "onOpenChange" | "children"> {
  trigger: ReactElement;
  label: string;
}

export function Popover({ trigger, label, children, ...state }: PopoverProps): ReactNode {
  return (
    <Radix.Root {...state}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal container={useOverlayContainer()}>
        <Radix.Content className="fr-popover" aria-label={label} sideOffset={4} collisionPadding={8}>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

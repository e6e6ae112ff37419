import * as Radix from "@radix-ui/react-dropdown-menu";
import type { LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { useOverlayContainer } from "../provider/root";

interface MenuItem {
  label: string;
  icon?: LucideIcon;
  /** Shown at the end of the row, such as a shortcut. */
  hint?: string;
  danger?: boolean;
  onSelect(): void;
}

/** Falsy items are left out, so that one can be written as `canDelete && { … }`. */
export function Menu(props: { trigger: ReactElement; items: readonly (MenuItem | false | undefined)[] }): ReactNode {
  const container = useOverlayContainer();
  const items = props.items.filter((item) => !!item);
  if (items.length === 0) return null;
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{props.trigger}</Radix.Trigger>
      <Radix.Portal container={container}>
        <Radix.Content className="fr-popover fr-menu" align="end" sideOffset={4} collisionPadding={8}>
          {items.map(({ label, icon: Icon, hint, danger, onSelect }) => (
            <Radix.Item key={label} className="fr-menu-item" data-danger={danger} onSelect={onSelect}>
              {Icon && <Icon />}
              {label}
              {hint && <kbd>{hint}</kbd>}
            </Radix.Item>
          ))}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

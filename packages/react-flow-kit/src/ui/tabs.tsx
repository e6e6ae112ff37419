import * as Radix from "@radix-ui/react-tabs";
import { clsx } from "clsx";
import { type ReactNode, useState } from "react";

interface Tab {
  id: string;
  label: ReactNode;
  content: ReactNode;
}

interface TabsProps {
  label: string;
  /** Falsy ones are left out. The first is shown until the user picks another. */
  tabs: readonly (Tab | false | undefined)[];
  value?: string;
  onChange?(id: string): void;
  className?: string;
}

export function Tabs({ label, value, onChange, className, ...props }: TabsProps): ReactNode {
  const [picked, setPicked] = useState<string>();
  const tabs = props.tabs.filter((tab) => !!tab);
  const shown = tabs.find(({ id }) => id === (value ?? picked)) ?? tabs[0];
  if (!shown) return null;
  return (
    <Radix.Root className={clsx("fr-tabs", className)} value={shown.id} onValueChange={onChange ?? setPicked}>
      <Radix.List className="fr-tab-list" aria-label={label}>
        {tabs.map((tab) => (
          <Radix.Trigger key={tab.id} className="fr-tab" value={tab.id}>
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content key={shown.id} className="fr-tab-panel" value={shown.id}>
        {shown.content}
      </Radix.Content>
    </Radix.Root>
  );
}

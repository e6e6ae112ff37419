import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../ui/button";
import { useEditor } from "../editor-context";
import { useTexts } from "./messages";

export function PanelFrame({
  icon,
  title,
  children,
}: {
  icon: ReactNode;
  title: ReactNode;
  children: ReactNode;
}): ReactNode {
  const texts = useTexts();
  const { store, view, arrange } = useEditor();
  const close = (): void => {
    view.focus();
    store.select({});
    arrange({ settings: false });
  };
  return (
    <section className="fr-panel" aria-label={texts.properties}>
      <div className="fr-panel-head">
        {icon}
        <div className="fr-grow">{title}</div>
        <IconButton icon={X} label={texts.close} onClick={close} />
      </div>
      {children}
    </section>
  );
}

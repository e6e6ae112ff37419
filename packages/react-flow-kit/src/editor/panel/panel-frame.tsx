import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../ui/button";
import { useEditor } from "../editor-context";
import type { Finding } from "../problems/problem-index";
import { Findings } from "../problems/problem-list";
import { useTexts } from "./messages";

interface PanelFrameProps {
  icon: ReactNode;
  title: ReactNode;
  /** Listed at its foot. */
  findings: readonly Finding[];
  children: ReactNode;
}

export function PanelFrame({ icon, title, findings, children }: PanelFrameProps): ReactNode {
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
      {findings.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <div className="fr-panel-findings" tabIndex={0}>
          <Findings findings={findings} />
        </div>
      )}
    </section>
  );
}

import { CircleAlert } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { FaultBoundary } from "../ui/fault-boundary";
import { EditorCanvas } from "./canvas/editor-canvas";
import { type Notice, useEditor } from "./editor-context";
import { Palette } from "./palette/palette";
import { PropertyPanel } from "./panel/property-panel";
import { ProblemList } from "./problems/problem-list";
import { RunBar } from "./running/run-bar";
import { Banners } from "./toolbar/banners";
import { Toolbar } from "./toolbar/toolbar";
import { useCommands } from "./toolbar/use-commands";
import { useShortcuts } from "./toolbar/use-shortcuts";

const NOTICE_MS = 7000;

interface Props {
  hidden: boolean;
  notice: Notice | undefined;
  onNoticeEnd(notice: undefined): void;
}

/** Where the parts of the editor stand. */
export function EditorFrame({ hidden, notice, onNoticeEnd }: Props): ReactNode {
  const { access, definition, layout, selection, view } = useEditor();
  const commands = useCommands();
  const onKeyDown = useShortcuts(commands);

  useEffect(() => {
    const timer = notice && setTimeout(() => onNoticeEnd(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice, onNoticeEnd]);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the controls inside it
    <div
      className="fr-editor-frame"
      data-hidden={hidden || undefined}
      data-palette={layout.palette}
      onKeyDown={onKeyDown}
    >
      <Toolbar commands={commands} />
      <Banners />
      <div className="fr-editor-body">
        {access === "edit" && <Palette />}
        <div className="fr-editor-middle">
          <div ref={view.frame} className="fr-editor-stage">
            <FaultBoundary resetKey={definition}>
              <EditorCanvas commands={commands} />
            </FaultBoundary>
            <div className="fr-editor-floating">
              <RunBar />
              <div role="status">
                {notice && (
                  <div className="fr-editor-notice" data-tone={notice.tone}>
                    {notice.tone === "danger" && <CircleAlert />}
                    {notice.text}
                  </div>
                )}
              </div>
            </div>
          </div>
          {layout.problems && <ProblemList />}
        </div>
        <FaultBoundary resetKey={selection}>
          <PropertyPanel />
        </FaultBoundary>
      </div>
    </div>
  );
}

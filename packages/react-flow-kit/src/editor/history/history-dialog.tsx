import type { Definition, EditableDefinition } from "@fredica/core/model";
import { RotateCcw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useClient } from "../../provider/fredica-provider";
import { usePages, useResource } from "../../provider/resources";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { ErrorNotice, Spinner } from "../../ui/feedback";
import { useFormats } from "../../ui/formats";
import { useCommonTexts } from "../../ui/messages";
import { useEditor } from "../editor-context";
import type { Saving } from "../saving/use-saving";
import { openDefinition } from "../state/open";
import { ChangeList } from "./change-list";
import { DiffCanvas } from "./diff-canvas";
import { useTexts } from "./messages";

/** A stored version by its number, or what is on the canvas. */
type Version = number | "canvas";

export function HistoryDialog(): ReactNode {
  const texts = useTexts();
  const { loadMore: loadMoreText, close } = useCommonTexts();
  const formats = useFormats();
  const { definitions } = useClient();
  const { definition, store, access, show, notify, ...editor } = useEditor();
  const saving = editor.saving as Saving;
  const { id, version: current } = saving.stored as Definition;
  const versions = usePages(["definitions", id, "versions"], (cursor) => definitions.versions(id, { cursor }));
  const [shown, setShown] = useState<Version>(saving.isDirty ? "canvas" : current);
  const [againstCanvas, setAgainstCanvas] = useState(false);

  const earlier = shown === "canvas" ? current : versions.items?.find(({ version }) => version < shown)?.version;
  const hasEarlier = earlier !== undefined || !!versions.loadMore;
  const base = againstCanvas && shown !== "canvas" ? "canvas" : hasEarlier ? (earlier ?? Number(shown) - 1) : undefined;
  const read = async (version: Version | undefined): Promise<EditableDefinition | undefined> => {
    if (typeof version !== "number") return version && definition;
    return openDefinition(await definitions.get(id, { version }), definition);
  };
  const pair = useResource(
    ["definitions", id, "comparison", shown, base],
    async () => {
      const [before, after] = (await Promise.all([read(base), read(shown)])) as [
        EditableDefinition | undefined,
        EditableDefinition,
      ];
      return { before: before ?? { ...after, nodes: [], edges: [] }, after };
    },
    { gcTime: 0, enabled: !!versions.items, structuralSharing: false, refetchOnWindowFocus: false },
  );

  // It is an edit and a save like any other, so it can be undone, and a conflict or a lost answer is met the same way.
  const restore = async (version: number, content: EditableDefinition): Promise<void> => {
    show(undefined);
    store.edit(() => content);
    const saved = await saving.saver.save(content);
    if (saved) notify(texts.restored(version, saved.version));
  };
  const footer = (
    <>
      {shown !== "canvas" && (
        <label className="fr-check fr-history-against">
          <input type="checkbox" checked={againstCanvas} onChange={({ target }) => setAgainstCanvas(target.checked)} />
          {texts.againstCanvas}
        </label>
      )}
      <Button onClick={() => show(undefined)}>{close}</Button>
      {access !== "read" && shown !== "canvas" && (
        <Button
          variant="primary"
          icon={RotateCcw}
          disabled={!pair.data || (shown === current && !saving.isDirty)}
          onClick={() => pair.data && restore(shown, pair.data.after)}
        >
          {texts.restore(shown)}
        </Button>
      )}
    </>
  );
  const row = (version: Version, title: string, note?: string, badge?: ReactNode): ReactNode => (
    <button
      key={version}
      type="button"
      className="fr-version"
      aria-pressed={version === shown}
      onClick={() => setShown(version)}
    >
      <span className="fr-row">
        <strong>{title}</strong>
        {badge}
      </span>
      <span className="fr-muted fr-small">{note}</span>
    </button>
  );
  const baseName = typeof base === "number" ? texts.version(base) : texts.canvas;

  return (
    <Dialog size="full" title={texts.title} footer={footer} onClose={() => show(undefined)}>
      <ErrorNotice error={versions.error ?? pair.error} onRetry={versions.error ? versions.reload : pair.refetch} />
      <div className="fr-history">
        <div className="fr-versions">
          {saving.isDirty && row("canvas", texts.unsaved)}
          {versions.items?.map(({ version, draft, updated_at }) =>
            row(
              version,
              texts.version(version),
              formats.dateTime(updated_at),
              draft && <Badge tone="warning">{texts.draft}</Badge>,
            ),
          )}
          {versions.loadMore && <Button onClick={versions.loadMore}>{loadMoreText}</Button>}
        </div>
        <div className="fr-history-picture">
          {pair.data ? <DiffCanvas key={`${shown} ${base}`} {...pair.data} /> : !pair.error && <Spinner />}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else that takes the focus */}
        <section className="fr-history-changes" aria-label={texts.changes} tabIndex={0}>
          <h3>{base === undefined ? texts.first : texts.since(baseName)}</h3>
          {pair.data && <ChangeList {...pair.data} />}
        </section>
      </div>
    </Dialog>
  );
}

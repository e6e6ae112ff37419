import { clsx } from "clsx";
import { createContext, forwardRef, type HTMLAttributes, useContext, useState } from "react";
import { useKit } from "./fredica-provider";

const OverlayContext = createContext<HTMLElement | null>(null);

/** The outermost element of each component. It carries the theme, and holds its dialogs and menus. */
export const Root = forwardRef<HTMLDivElement, HTMLAttributes<HTMLDivElement>>(function Root(
  { className, children, ...rest },
  ref,
) {
  const { theme, locale } = useKit();
  const [overlays, setOverlays] = useState<HTMLElement | null>(null);
  return (
    <div ref={ref} className={clsx("fr-root", className)} data-fr-theme={theme} lang={locale} {...rest}>
      <OverlayContext.Provider value={overlays}>{children}</OverlayContext.Provider>
      <div ref={setOverlays} className="fr-overlays" />
    </div>
  );
});

/** Overlays stay inside the root, and not in `body`, so that they get the host's CSS variables too. */
export function useOverlayContainer(): HTMLElement | null {
  return useContext(OverlayContext);
}

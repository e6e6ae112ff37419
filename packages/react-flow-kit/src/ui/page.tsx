import type { ReactNode } from "react";
import type { Pages } from "../provider/resources";
import { Button } from "./button";
import { ErrorNotice, Spinner } from "./feedback";
import { useCommonTexts } from "./messages";

interface PageProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, description, actions, children }: PageProps): ReactNode {
  return (
    <div className="fr-page">
      <div className="fr-page-head">
        <div className="fr-page-title">
          <h1>{title}</h1>
          {description && <p className="fr-muted">{description}</p>}
        </div>
        {actions && <div className="fr-row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

interface PagedListProps<Item> {
  pages: Pages<Item>;
  empty: ReactNode;
  /** Gives a `ListRow` with a key. */
  children(item: Item): ReactNode;
}

/** A list in each of its states: loading, failed, empty, and with more to load. */
export function PagedList<Item>({ pages, empty, children }: PagedListProps<Item>): ReactNode {
  const { items, error, loadMore, reload } = pages;
  const texts = useCommonTexts();
  return (
    <>
      <ErrorNotice error={error} onRetry={reload} />
      {!items && !error && <Spinner />}
      {items?.length === 0 && <div className="fr-card">{empty}</div>}
      {!!items?.length && <ul className="fr-card fr-list">{items.map(children)}</ul>}
      {loadMore && <Button onClick={loadMore}>{texts.loadMore}</Button>}
    </>
  );
}

interface ListRowProps {
  icon: ReactNode;
  /** A link or button in it with the class `fr-row-link` makes the whole row its target. */
  title: ReactNode;
  badges?: ReactNode;
  detail?: ReactNode;
  /** Short facts, before the actions. */
  aside?: ReactNode;
  actions?: ReactNode;
}

export function ListRow({ icon, title, badges, detail, aside, actions }: ListRowProps): ReactNode {
  return (
    <li className="fr-list-row">
      <span className="fr-list-icon">{icon}</span>
      <div className="fr-list-text">
        <div className="fr-list-title">
          {title}
          {badges}
        </div>
        {detail && <div className="fr-list-detail fr-clamp">{detail}</div>}
      </div>
      {aside && <div className="fr-list-aside">{aside}</div>}
      {actions && <div className="fr-list-actions">{actions}</div>}
    </li>
  );
}

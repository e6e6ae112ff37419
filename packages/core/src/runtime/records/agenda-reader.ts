import { topicOf } from "../../scheduler/topics";
import type { Settings } from "../ports/settings";
import type { AgendaRow, StoreConnection } from "../ports/store";

/** The agenda as one engine sees it: its owner's runs, less those that the host leaves to others. */
export class AgendaReader {
  constructor(
    private readonly store: StoreConnection,
    private readonly settings: Pick<Settings, "owner" | "worksOn">,
  ) {}

  async read(topic: string, limit: number): Promise<AgendaRow[]> {
    const { owner, worksOn } = this.settings;
    for (let reach = limit; ; reach *= 8) {
      const rows = await this.store.readAgenda(topicOf(owner, topic), reach);
      if (!worksOn) return rows;
      const verdicts = await Promise.all(rows.map(({ id }) => worksOn(id)));
      const chosen = rows.filter((_, position) => verdicts[position]);
      if (chosen.length >= limit || rows.length < reach) return chosen.slice(0, limit);
    }
  }
}

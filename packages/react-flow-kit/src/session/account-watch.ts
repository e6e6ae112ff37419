import type { KitClient } from "../provider/client";
import { Observable } from "../state/observable";

export interface AccountState {
  /** The newest client that is known to be of this account. */
  client: KitClient | undefined;
  /** Undefined until the server has said. */
  id: string | undefined;
  /** The host's client has turned out to be another account's. */
  isLeft: boolean;
  /** Why the last question got no answer. */
  error: unknown;
}

const idOf = async (client: KitClient): Promise<string> => (await client.account()).id;

/**
 * Knows which account a session began in. Only the server can say whether a new client is of that account too: a
 * renewed token looks different, and a changed cookie looks the same.
 */
export class AccountWatch extends Observable<AccountState> {
  private given: KitClient | undefined;
  private isAsking = false;

  constructor(client: KitClient | undefined) {
    super({ client, id: undefined, isLeft: false, error: undefined });
  }

  /** One question at a time, and each is seen through, as a host may give clients faster than the server answers. */
  async follow(given: KitClient): Promise<void> {
    this.given = given;
    if (this.isAsking) return;
    this.isAsking = true;
    for (let asked: KitClient | undefined; asked !== this.given && !this.state.isLeft; ) {
      asked = this.given;
      await this.consider(asked).catch((error: unknown) => this.set({ error }));
    }
    this.isAsking = false;
  }

  /** Asks afresh whether the client in use is still of this account. */
  async isCurrent(): Promise<boolean> {
    const id = await idOf(this.state.client as KitClient);
    if (this.state.id === undefined) this.set({ id, error: undefined });
    return id === this.state.id;
  }

  private async consider(client: KitClient): Promise<void> {
    const id = await idOf(client);
    const { client: old = client } = this.state;
    // If the old client cannot say, where the new one can, nothing shows that they are one account's.
    const known = this.state.id ?? (old === client ? id : await idOf(old).catch(() => undefined));
    this.set(id === known ? { client, id, error: undefined } : { isLeft: true });
  }
}

// What the stores and queues that talk to a server have in common.

/** A password with such a sign ends the URL's address early, and part of it is then looked up as a host. */
const BROKEN_BY_PASSWORD = /^\w+:\/\/[^/?#]*(\?[^=]*|[/#][^?]*)@/;

/** The sentence never repeats the URL. */
export function urlPasswordProblem(url: string): string | undefined {
  if (!BROKEN_BY_PASSWORD.test(url)) return undefined;
  return 'url has an "@" after its host. In a password, percent-encode "/", "?" and "#" (%2F, %3F and %23).';
}

/** Waits for something to close, but only for a second, as its server may be gone. */
export function whileClosing(work: Promise<unknown>): Promise<unknown> {
  let timer: NodeJS.Timeout;
  const timeUp = new Promise((resolve) => {
    timer = setTimeout(resolve, 1000);
  });
  return Promise.race([work, timeUp]).finally(() => clearTimeout(timer));
}

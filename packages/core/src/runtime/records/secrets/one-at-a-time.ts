/** Runs jobs in the order given. Writes that all change one document would otherwise keep refusing each other. */
export class OneAtATime {
  private last: Promise<unknown> = Promise.resolve();

  run<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = this.last.then(job);
    this.last = result.catch(() => {});
    return result;
  }
}

/**
 * The last rows of the terminal, which each drawing replaces. They are first erased whenever anything else in this
 * process writes there, as an executor's `console.log` does, or the next drawing would erase that in their place.
 */
export class RedrawnRows {
  private readonly write = process.stderr.write.bind(process.stderr);
  private readonly unwatch = [process.stdout, process.stderr]
    .filter(({ isTTY }) => isTTY)
    .map((each) => this.watch(each));
  private count = 0;
  private isMidLine = false;

  /** `lines` stay, above the rows. No row may be so long that it wraps. */
  draw(lines: readonly string[], rows: readonly string[]): void {
    let text = [...lines, ...rows].map((line) => `${line}\n`).join("");
    if (text && this.isMidLine) [text, this.isMidLine] = [`\n${text}`, false];
    if (this.count > 0) text = `\r\u001b[${this.count}A\u001b[J${text}`;
    this.count = rows.length;
    // In one write, so that nothing flickers.
    if (text) this.write(text);
  }

  close(lines: readonly string[]): void {
    this.draw(lines, []);
    for (const unwatch of this.unwatch) unwatch();
  }

  private watch(stream: NodeJS.WriteStream): () => void {
    const { write } = stream;
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
      this.draw([], []);
      if (chunk.length > 0) this.isMidLine = chunk.at(-1) !== "\n" && chunk.at(-1) !== 0x0a;
      return Reflect.apply(write, stream, [chunk, ...rest]);
    };
    return () => {
      stream.write = write;
    };
  }
}

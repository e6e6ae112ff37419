import { FRAMES_PER_SEC, WINDOW_FRAMES } from "../sound";

/** How far a token reaches before and after the frame that it attends to most. */
const [BEFORE_PEAK, AFTER_PEAK] = [0.4 * FRAMES_PER_SEC, 0.6 * FRAMES_PER_SEC];

/** Without this, the scraps of attention that fall on music would count as much as those on speech. */
const NOISE = 0.003;
/** The first token also attends to the start of the window. If the second is this far behind, that is not its place. */
const MAX_FIRST_FRAMES = 1.6 * FRAMES_PER_SEC;

/** A stretch of a window's frames. `to` is the first one after it. */
export interface Span {
  from: number;
  to: number;
}

/** Where each token is spoken, from the attention with which it was predicted. */
export function tokenSpans(attention: readonly Float32Array[], frames: number): Span[] {
  const scores = standardScores(attention, frames);
  const starts = warp(scores, frames);
  return scores.map((row, token) => {
    // Warping gives every frame to some token, also those of music and of words that the model passed over.
    const from = starts[token] as number;
    const to = Math.max(from + 1, starts[token + 1] ?? frames);
    if (token === 0 && to > MAX_FIRST_FRAMES && scores.length > 2) return { from: to - BEFORE_PEAK, to };
    const own = row.subarray(from, to);
    const peak = from + own.indexOf(Math.max(...own));
    return { from: Math.max(from, peak - BEFORE_PEAK), to: Math.min(to, peak + AFTER_PEAK) };
  });
}

/** Dynamic time warping: the frame at which each token starts, on the path with the highest total score. */
function warp(scores: readonly Float32Array[], frames: number): number[] {
  // best[token][frame] is the highest total of a path that is in that token at that frame.
  const best: Float32Array[] = [];
  for (const [token, row] of scores.entries()) {
    const totals = new Float32Array(frames);
    const above = best[token - 1];
    for (let frame = 0; frame < frames; frame++) {
      const before = Math.max(
        totals[frame - 1] ?? -Infinity,
        above?.[frame - 1] ?? -Infinity,
        above?.[frame] ?? -Infinity,
      );
      totals[frame] = (row[frame] as number) + (token + frame === 0 ? 0 : before);
    }
    best.push(totals);
  }
  const starts = scores.map(() => 0);
  const at = (token: number, frame: number) => best[token]?.[frame] ?? -Infinity;
  for (let token = starts.length - 1, frame = frames - 1; token > 0; ) {
    starts[token] = frame;
    const [same, diagonal, above] = [at(token, frame - 1), at(token - 1, frame - 1), at(token - 1, frame)];
    if (same >= Math.max(diagonal, above)) frame--;
    else [token, frame] = [token - 1, diagonal >= above ? frame - 1 : frame];
  }
  return starts;
}

/** How far each token's attention to a frame stands out from the other tokens', summed over the heads. */
function standardScores(attention: readonly Float32Array[], frames: number): Float32Array[] {
  const scores = attention.map(() => new Float32Array(frames));
  for (let head = 0; head < (attention[0]?.length ?? 0); head += WINDOW_FRAMES) {
    const rows = attention.map((all) => all.subarray(head, head + frames));
    const totals = rows.map((row) => row.reduce((sum, share) => sum + share, 1e-9));
    for (let frame = 0; frame < frames; frame++) {
      const shares = rows.map((row, token) => (row[frame] as number) / (totals[token] as number));
      const mean = shares.reduce((sum, share) => sum + share) / shares.length;
      const spread = Math.sqrt(shares.reduce((sum, share) => sum + (share - mean) ** 2, 0) / shares.length);
      for (const [token, row] of scores.entries()) {
        row[frame] = (row[frame] as number) + ((shares[token] as number) - mean) / (spread + NOISE);
      }
    }
  }
  return scores;
}

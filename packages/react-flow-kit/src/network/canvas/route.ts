import type { XYPosition } from "@xyflow/react";
import { CARD_HEIGHT, CARD_WIDTH } from "../../graph/card";

export const ARROW = 8;
const LANE = 45;
/** Cards that are nearer than this from side to side count as one above the other. */
const LEAST_GAP = 24;
/** How far a curve may be pulled aside to clear a card, in the order that they are tried. */
const DETOURS = [0, 60, -60, 120, -120, 190, 270];
/** Places along a curve, the best for a label first. */
const STOPS = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82];
/** Past this many cards between its ends, no curve is likely to be clear, and the search is not worth its time. */
const MOST_OBSTACLES = 30;
const LABEL = { x: 80, y: 28 };

export interface Route {
  path: string;
  label: XYPosition;
  tip: XYPosition;
  /** Which way the arrow points, in degrees clockwise from the right. */
  angle: number;
}

interface Course {
  /** The centres of the two cards. */
  from: XYPosition;
  to: XYPosition;
  isReply: boolean;
  /** Its place among the `lanes` links that join the same two cards in the same direction. */
  lane: number;
  lanes: number;
}

interface Curve {
  points: [start: XYPosition, first: XYPosition, second: XYPosition, end: XYPosition];
  tip: XYPosition;
  angle: number;
}

/** Draws links one after another, each clear of the cards, and with its label clear of those before, where it can. */
export class Router {
  private readonly labels: XYPosition[] = [];

  constructor(private readonly centres: readonly XYPosition[]) {}

  route(course: Course, hasLabel: boolean): Route {
    const { from, to } = course;
    const [left, right] = [Math.min(from.x, to.x) - CARD_WIDTH, Math.max(from.x, to.x) + CARD_WIDTH];
    const cards = this.centres.filter((card) => card !== from && card !== to && card.x > left && card.x < right);
    const isOnCard = (point: XYPosition): boolean =>
      cards.some((card) => isNear(point, card, CARD_WIDTH / 2 + 12, CARD_HEIGHT / 2 + 16));
    const isClear = (curve: Curve): boolean =>
      ![...STOPS, 0.04, 0.1, 0.9, 0.96].some((stop) => isOnCard(pointAt(curve, stop)));
    const detour = cards.length > MOST_OBSTACLES ? 0 : DETOURS.find((each) => isClear(curveOf(course, each)));
    const curve = curveOf(course, detour ?? 0);

    const isFree = (point: XYPosition): boolean =>
      !isOnCard(point) && !this.labels.some((other) => isNear(point, other, LABEL.x, LABEL.y));
    const label = STOPS.map((stop) => pointAt(curve, stop)).find(isFree) ?? pointAt(curve, 0.5);
    if (hasLabel) this.labels.push(label);
    const [start, ...rest] = curve.points.map(({ x, y }) => `${x},${y}`);
    return { path: `M${start} C${rest.join(" ")}`, label, tip: curve.tip, angle: curve.angle };
  }
}

/** Forward links run from side to side. Those that go back within a row curve below the cards, and replies above. */
function curveOf({ from, to, isReply, lane, lanes }: Course, detour: number): Curve {
  const [across, down] = [to.x - from.x, to.y - from.y];
  if (across >= CARD_WIDTH + LEAST_GAP) {
    const start = { x: from.x + CARD_WIDTH / 2 + 5, y: from.y };
    const tip = { x: to.x - CARD_WIDTH / 2 - 5, y: to.y };
    const reach = Math.min((tip.x - start.x) / 2, 160);
    const bend = (lane - (lanes - 1) / 2) * LANE + detour;
    return through(start, { x: start.x + reach, y: start.y + bend }, { x: tip.x - reach, y: tip.y + bend }, tip, 0);
  }
  if (Math.abs(down) > CARD_HEIGHT + (Math.abs(across) < CARD_WIDTH + LEAST_GAP ? 0 : 2 * LEAST_GAP)) {
    const way = Math.sign(down);
    // Up and down keep to their own sides, so that a link and its answer do not cover each other.
    const [side, bend] = [way * 56, way * (lane * LANE * 2 + detour)];
    const start = { x: from.x + side, y: from.y + (way * CARD_HEIGHT) / 2 };
    const tip = { x: to.x + side, y: to.y - (way * CARD_HEIGHT) / 2 };
    const y = (start.y + tip.y) / 2;
    return through(start, { x: start.x + bend, y }, { x: tip.x + bend, y }, tip, way * 90);
  }
  const way = isReply ? -1 : 1;
  const inset = (from === to ? 36 : -60) + lane * 12;
  const start = { x: from.x + inset, y: from.y + (way * CARD_HEIGHT) / 2 };
  const tip = { x: to.x - inset, y: to.y + (way * CARD_HEIGHT) / 2 };
  const depth = 56 + Math.min(Math.abs(across) * 0.08, 110) + lane * LANE + Math.abs(detour);
  const y = way * (Math.max(way * start.y, way * tip.y) + depth);
  return through(start, { x: start.x, y }, { x: tip.x, y }, tip, way * -90);
}

function through(start: XYPosition, first: XYPosition, second: XYPosition, tip: XYPosition, angle: number): Curve {
  const turn = (angle * Math.PI) / 180;
  const end = { x: tip.x - ARROW * Math.cos(turn), y: tip.y - ARROW * Math.sin(turn) };
  return { points: [start, first, second, end], tip, angle };
}

function pointAt({ points: [a, b, c, d] }: Curve, t: number): XYPosition {
  const u = 1 - t;
  const along = (axis: "x" | "y"): number =>
    u ** 3 * a[axis] + 3 * u * t * (u * b[axis] + t * c[axis]) + t ** 3 * d[axis];
  return { x: along("x"), y: along("y") };
}

function isNear(a: XYPosition, b: XYPosition, across: number, down: number): boolean {
  return Math.abs(a.x - b.x) < across && Math.abs(a.y - b.y) < down;
}

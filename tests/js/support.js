import { readFileSync } from "node:fs";

/** The rule vectors as played by the Python engine. test_node.py writes them. */
export const TRACES = JSON.parse(readFileSync(process.env.TRACES, "utf8"));

export const WIN = TRACES.find(({ name }) => name === "a whole win, 1 suits");

/** Each accepted action of a trace, as [before, action, after]. */
export function steps({ positions, actions }) {
  return positions.slice(1).map((after, i) => [positions[i], actions[i], after]);
}

/** A position from columns such as "2 KS QS": two cards face down, then a king and a queen. */
export function table(...texts) {
  const columns = Array.from({ length: 10 }, (_, i) => {
    const [hidden, ...cards] = (texts[i] ?? "0 AC").split(" ");
    return { hidden: Number(hidden), cards };
  });
  return { status: "playing", seq: 0, score: 500, stock: 20, runs: [], undos: 0, columns };
}

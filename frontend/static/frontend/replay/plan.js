/** Starts the coach's better plan, which names and points out each move before it is made. */

import { byId, write } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { UNKNOWN } from "../table/position.js";
import { nameAction } from "./action-names.js";
import { bindAddress, linkedMove } from "./address.js";
import { plannedFrames } from "./frames.js";
import { showOnly } from "./panels.js";
import { bindPlayOn } from "./play-on.js";
import { ReplayPlayer } from "./player.js";
import { swap } from "./swap.js";

const { game = "", start = "", plan = "" } = byId("replay").dataset;
const actions = plan.split(" ");
const frames = plannedFrames(JSON.parse(start)[0], plan);
const player = new ReplayPlayer(frames, linkedMove());
const [next, end] = [byId("plan-next"), byId("plan-end")];

async function showStep() {
  const { move } = player;
  const frame = await frames.frame(move);
  if (move === actions.length) {
    const ending = frame.columns.some(({ cards }) => cards.includes(UNKNOWN))
      ? gettext("Now a new card would turn up. The coach cannot see it, so the plan ends here.")
      : gettext("The plan ends here.");
    write("plan-step", ending);
    return swap(next, end);
  }
  const action = nameAction(actions[move], frame);
  const values = { step: move + 1, steps: actions.length, action };
  write("plan-step", gettext("Step %(step)s of %(steps)s: %(action)s", values));
  swap(end, next);
}

showOnly(byId("about-button"));
bindAddress(player);
bindPlayOn(game, player);
player.pointOut(new Map(actions.entries()));
player.addEventListener("move", showStep);
next.addEventListener("click", () => player.goTo(player.move + 1));

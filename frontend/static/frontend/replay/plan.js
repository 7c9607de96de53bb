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

const { game = "", start = "", plan = "", line = "", columns = "" } = byId("replay").dataset;
const actions = plan.split(" ");
const frames = plannedFrames(JSON.parse(start)[0], plan);
const player = new ReplayPlayer(frames, linkedMove());
const [next, end] = [byId("plan-next"), byId("plan-end")];

let isComparing = false;

/** Steps between the table that the player reached and the plan's, each before any deal. */
async function compare() {
  isComparing = !isComparing;
  const moves = (isComparing ? line : plan).replace(/ ?deal$/, "");
  const source = plannedFrames(JSON.parse(start)[0], moves);
  player.showInstead(await source.frame(source.last), columns.split(" ").map(Number));
  write(
    "plan-step",
    isComparing
      ? gettext(
          "This is where the game got to before its next new card. Look at the marked columns.",
        )
      : gettext("This is the table after the plan. Look at the marked columns."),
  );
  nameComparison();
}

function nameComparison() {
  const name = isComparing ? gettext("Compare with the plan") : gettext("Compare with the game");
  document.getElementById("compare")?.replaceChildren(name);
}

async function showStep() {
  isComparing = false;
  nameComparison();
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
document.getElementById("compare")?.addEventListener("click", compare);

/** Tells a newcomer what to do, at the start of each game until they have made a move. */

import { gettext } from "../../site/i18n.js";
import { recall, remember } from "../../site/storage.js";
import { say } from "./messages.js";

const KEY = "spider:welcome";

export function welcome() {
  if (recall(KEY).hasMoved) return;
  say(
    gettext(
      "Drag cards into order, from king down to ace. Press the pile to deal more. Eight completed suits win.",
    ),
  );
}

export function noteFirstMove() {
  remember(KEY, { hasMoved: true });
}

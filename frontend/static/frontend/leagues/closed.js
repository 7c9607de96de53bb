/** Names the league that has been closed, if this tab showed it. */

import { byId } from "../site/dom.js";
import { isolate } from "../site/format.js";
import { gettext } from "../site/i18n.js";
import { recallName } from "./names.js";

const heading = byId("closed");
const name = recallName(heading.dataset.league);
if (name) heading.textContent = gettext("%(name)s was closed", { name: isolate(name) });

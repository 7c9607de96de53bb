/** Starts the case page. */

import { showExhibit } from "./exhibit.js";
import { bindShortcuts } from "./shortcuts.js";
import { bindVerdict } from "./verdict.js";

const form = document.getElementById("verdict");
const exhibit = document.getElementById("exhibit");

bindShortcuts();
if (form instanceof HTMLFormElement) bindVerdict(form);
if (exhibit?.dataset.frames) showExhibit(exhibit);

/** Starts the case page. */

import { loadSettings } from "../table/page/settings.js";
import { showExhibit } from "./exhibit.js";
import { bindShortcuts } from "./keys.js";
import { bindVerdict } from "./verdict.js";

const form = document.getElementById("verdict");
const exhibit = document.getElementById("exhibit");

loadSettings();
bindShortcuts();
if (form instanceof HTMLFormElement) bindVerdict(form);
if (exhibit) showExhibit(exhibit);

/** Loads the page again if its reader comes back to it after playing elsewhere, or offline. */

import { keepFresh } from "./fresh.js";

const REST_MS = 2000;

const refresh = keepFresh(REST_MS);
document.addEventListener("visibilitychange", refresh);
addEventListener("spider:saved", refresh);

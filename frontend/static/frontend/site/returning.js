/** Loads the page again if its reader comes back to it after playing elsewhere. */

import { keepFresh } from "./fresh.js";

const REST_MS = 2000;

document.addEventListener("visibilitychange", keepFresh(REST_MS));

/** The owner's page: keeps its links, its members and its name true. */

import { byId } from "../site/dom.js";
import { followLeague, nameOnPage } from "./open-page.js";

const REST_MS = 2000;

const field = /** @type {HTMLInputElement} */ (byId("id_name"));
let name = nameOnPage();

followLeague(REST_MS);
// Saving the old name would undo a rename. What the owner has typed stays.
byId("league-name").addEventListener("fresh", () => {
  if (field.value === name) field.value = nameOnPage();
  name = nameOnPage();
});

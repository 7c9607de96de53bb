/** The front page. It hands on what the table needs to open with no network. */

import { given } from "../site/dom.js";
import { rememberAccount } from "../site/player.js";
import "../site/returning.js";
import { OpenGame } from "../table/sync/open-game.js";

const { account } = given("given-settings");
if (account) rememberAccount(account);
OpenGame.fromPage();
if (location.search === "?wait") history.replaceState(null, "", `/${location.hash}`);

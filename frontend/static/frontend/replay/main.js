/** Starts the replay of a stored game. */

import { byId } from "../site/dom.js";
import { localiseTimes } from "../site/times.js";
import { bindAddress, linkedMove } from "./address.js";
import { bindCoaching } from "./coaching.js";
import { endingAt, pagedFrames } from "./frames.js";
import { showOnly, showPanel } from "./panels.js";
import { bindPlayOn } from "./play-on.js";
import { ReplayPlayer } from "./player.js";
import { bindReview } from "./review.js";

const { game = "", last, pageSize, seconds } = byId("replay").dataset;
const extent = { last: Number(last), pageSize: Number(pageSize) };
const frames = pagedFrames(`/api/v1/games/${game}/positions/`, extent);
const player = new ReplayPlayer(seconds ? endingAt(frames, Number(seconds)) : frames, linkedMove());
const query = new URLSearchParams(location.search);
const [wantsCoaching, wantsReview] = [query.has("coaching"), query.has("review")];

localiseTimes();
bindAddress(player);
bindPlayOn(game, player);
if (wantsCoaching) showOnly(byId("review-button"));
if (wantsReview) showPanel(byId("review-button"));
if (document.getElementById("coaching-ask")) bindCoaching(game, player, frames, wantsCoaching);
if (document.getElementById("review-ask")) bindReview(game, player, wantsReview);

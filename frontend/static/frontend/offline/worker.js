/** A page's dealings with the service worker. On plain http there is none, and these do nothing. */

import { untilReachable } from "../site/client.js";

/** It names this page's release. The pages that the worker keeps do not have it. */
const { serviceWorker: address } = document.documentElement.dataset;

export function installWorker() {
  if (!address) return;
  // It may be refused, as in a private window. The site then needs the network, as any other does.
  const register = () =>
    navigator.serviceWorker?.register(address, { updateViaCache: "all" }).catch(() => {});
  // Afterwards, so that it takes no bandwidth from this page.
  addEventListener("load", register);
}

/** Whether the worker has the table of this page's own release. */
export function hasTable() {
  return navigator.serviceWorker?.controller?.scriptURL.endsWith(address ?? "") ?? false;
}

/**
 * For a page that stands in for another. It gives way to that one once the site answers.
 * @param {string} realPage
 */
export async function giveWayTo(realPage) {
  await untilReachable(realPage);
  location.replace(realPage);
}

/** News that comes while a page is open. It stays at the top of the screen until it is put away. */

import { gettext } from "./i18n.js";

const shelf = Object.assign(document.createElement("div"), { className: "messages news" });

/**
 * @param {string} news
 * @param {{href: string, textContent: string}} [link] What to do about it.
 * @returns {() => void} Takes it away.
 */
export function showNotice(news, link) {
  const notice = create("div", { className: "notice warning actions" });
  const words = create("p", { textContent: news });
  words.setAttribute("role", "alert");
  if (link) words.append(" ", create("a", link));
  const button = create("button", { className: "button", textContent: gettext("OK") });
  const remove = () => {
    notice.remove();
    if (!shelf.hasChildNodes()) shelf.remove();
  };
  button.addEventListener("click", remove);
  notice.append(words, button);
  shelf.append(notice);
  if (!shelf.isConnected) document.getElementById("main")?.prepend(shelf);
  return remove;
}

/**
 * @param {string} tag
 * @param {object} properties
 */
function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

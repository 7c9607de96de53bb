/**
 * Shows news at the top of the page, where the server's own messages go.
 * @param {string} news
 */
export function showNotice(news) {
  const messages = Object.assign(document.createElement("div"), { className: "messages" });
  const notice = Object.assign(document.createElement("p"), { className: "notice warning" });
  notice.setAttribute("role", "alert");
  messages.appendChild(notice).append(news);
  document.getElementById("main")?.prepend(messages);
  return messages;
}

/**
 * Opens and shuts the narrow screen's menu. The stylesheet follows the button's `aria-expanded`.
 * @param {HTMLElement} button
 * @param {HTMLElement} menu
 */
export function bindMenu(button, menu) {
  const isOpen = () => button.ariaExpanded === "true";
  const shut = () => button.setAttribute("aria-expanded", "false");

  button.addEventListener("click", () => button.setAttribute("aria-expanded", `${!isOpen()}`));
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, (event) => {
      const path = event.composedPath();
      if (!path.includes(button) && !path.includes(menu)) shut();
    });
  }
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOpen()) return;
    shut();
    button.focus();
  });
  // Back would show the page as it was left.
  addEventListener("pagehide", shut);
}

/**
 * Shows one control in the place of another, and passes the focus on.
 * @param {HTMLElement} from
 * @param {HTMLElement} to A control, or a group of them.
 */
export function swap(from, to) {
  const hadFocus = from.contains(document.activeElement);
  from.hidden = true;
  to.hidden = false;
  const control = /** @type {HTMLElement} */ (to.querySelector(".button") ?? to);
  if (hadFocus) control.focus({ preventScroll: true });
}

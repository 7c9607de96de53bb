/** The first click of two may bring up a new page or dialog. The second must press nothing on it. */

/** @type {Element | null} */
let firstPressed = null;

addEventListener(
  "click",
  (event) => {
    const pressed = event.target instanceof Element ? event.target.closest("a, button") : null;
    if (event.detail < 2) firstPressed = pressed;
    else if (pressed && pressed !== firstPressed) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

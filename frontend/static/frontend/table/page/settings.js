const KEY = "spider:settings";

/** The player's choices in this browser. */
export const settings = {
  fourColour: false,
  shade: true,
  sound: false,
  askToDeal: false,
  shortcuts: true,
};

/** Reads the stored choices, and applies those that change how cards look. */
export function loadSettings() {
  try {
    Object.assign(settings, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    // With storage blocked or damaged, the defaults stand.
  }
  applyLook();
}

/** @param {HTMLElement} switches Holds a checkbox named after each setting. */
export function bindSettings(switches) {
  for (const box of switches.querySelectorAll("input")) {
    const name = /** @type {keyof typeof settings} */ (box.name);
    box.checked = settings[name];
    box.addEventListener("change", () => {
      settings[name] = box.checked;
      applyLook();
      try {
        localStorage.setItem(KEY, JSON.stringify(settings));
      } catch {
        // The choice then lasts as long as the page.
      }
    });
  }
}

function applyLook() {
  document.documentElement.toggleAttribute("data-four-colour", settings.fourColour);
  document.documentElement.toggleAttribute("data-shade", settings.shade);
}

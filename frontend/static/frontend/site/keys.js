/** Finds the command for a key press, on any keyboard layout. */

/**
 * Commands are named by a key in lower case, like "u" or "arrowup", or by a chord, like
 * "ctrl+shift+z". Shift counts only in a chord, since layouts differ in what needs it.
 * @template Command
 * @param {KeyboardEvent} event
 * @param {Record<string, Command>} commands
 * @returns {Command | undefined}
 */
export function commandFor(event, commands) {
  const typed = event.key.toLowerCase();
  // AltGr types a symbol, though Windows reports it as Ctrl and Alt.
  if (event.getModifierState("AltGraph"))
    return /^[!-@]$/.test(typed) ? commands[typed] : undefined;
  if (event.altKey) return undefined;
  const held = (event.ctrlKey ? "ctrl+" : "") + (event.metaKey ? "meta+" : "");
  const chord = held && event.shiftKey ? `${held}shift+` : held;
  return commands[chord + typed] ?? commands[chord + standIn(event)];
}

/**
 * What the key stands for, where the layout has no Latin letters or no unshifted digits.
 * A Latin layout's letters keep their own meaning, wherever they lie.
 * @param {KeyboardEvent} event
 */
function standIn({ key, code, shiftKey }) {
  if (code.startsWith("Digit")) return shiftKey ? "" : code.slice(-1);
  if (key === "؟") return "?";
  const foreign = key === "Process" || /^[^\p{ASCII}\p{Script=Latin}]+$/u.test(key);
  return foreign && code.startsWith("Key") ? code.slice(-1).toLowerCase() : "";
}

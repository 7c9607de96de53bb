/**
 * A function that runs `work` soon after it is called: one run at a time, with a rest after each,
 * and only while the page can be seen.
 * @param {number} restMs
 * @param {() => Promise<void>} work
 */
export function paced(restMs, work) {
  let due = false;
  let busy = false;
  const run = async () => {
    if (busy) return;
    busy = true;
    while (due && !document.hidden) {
      due = false;
      await work();
      await new Promise((resolve) => setTimeout(resolve, restMs));
    }
    busy = false;
  };
  document.addEventListener("visibilitychange", run);
  return () => {
    due = true;
    run();
  };
}

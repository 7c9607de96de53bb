const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;

/**
 * Listens to a socket on this site for as long as the page lives, reconnecting when it drops.
 * @template Frame
 * @param {string} path
 * @param {(frame: Frame) => void} onFrame
 * @param {() => void} onDrop
 */
export function watch(path, onFrame, onDrop) {
  let wait = FIRST_WAIT_MS;
  const connect = () => {
    const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    socket.addEventListener("message", (event) => {
      wait = FIRST_WAIT_MS;
      onFrame(JSON.parse(event.data));
    });
    socket.addEventListener("close", () => {
      onDrop();
      // The jitter keeps every watcher from returning at once after a restart.
      setTimeout(connect, wait * (0.5 + Math.random()));
      wait = Math.min(wait * 2, LONGEST_WAIT_MS);
    });
  };
  connect();
}

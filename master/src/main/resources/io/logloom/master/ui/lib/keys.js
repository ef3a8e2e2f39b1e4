// Single-key shortcuts.

/**
 * Until the signal ends them, and except while the reader types or a dialog has the keyboard.
 * @param {Record<string, () => void>} actions by key
 * @param {AbortSignal} [signal]
 */
export function shortcuts(actions, signal) {
  const listener = (event) => {
    const taken = event.target.closest?.("input, select, textarea, dialog, :popover-open");
    if (!taken && !event.ctrlKey && !event.metaKey && !event.altKey) {
      dispatchKey(event, actions);
    }
  };
  document.addEventListener("keydown", listener, { signal });
}

/**
 * @param {KeyboardEvent} event
 * @param {Record<string, () => void>} actions by key
 */
export function dispatchKey(event, actions) {
  if (Object.hasOwn(actions, event.key) && !event.defaultPrevented && !event.isComposing) {
    event.preventDefault();
    actions[event.key]();
  }
}

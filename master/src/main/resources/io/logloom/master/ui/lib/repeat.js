/** A pause is at least this many times as long as the task before it. */
const REST_FACTOR = 4;

/**
 * Runs a task now and then again after each pause, until the signal ends it. A slow master is asked
 * less often, and by a hidden tab not at all.
 * @param {number} pauseMillis
 * @param {AbortSignal | null} signal
 * @param {() => Promise<unknown>} task
 */
export async function repeat(pauseMillis, signal, task) {
  while (!signal?.aborted) {
    const start = performance.now();
    await task();
    const pause = Math.max(pauseMillis, REST_FACTOR * (performance.now() - start));
    await new Promise((resume) => setTimeout(resume, pause));
    await new Promise(requestAnimationFrame);
  }
}

/** Timers stand still in a sleeping tab, so this wakes a connection when the page is back, until told to stop. */
export function keepAwake(connection: { wake: () => void }) {
  const wake = () => document.hidden || connection.wake();
  const listening = new AbortController();
  document.addEventListener("visibilitychange", wake, { signal: listening.signal });
  window.addEventListener("online", wake, { signal: listening.signal });
  return () => listening.abort();
}

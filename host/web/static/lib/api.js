// Requests to the host's public API.

export class Trouble extends Error {
  constructor(status, error, message) {
    super(message);
    this.status = status;
    this.error = error;
  }

  // Trying again may help.
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

const UNREACHABLE = "I can't reach the host. Check the Wi-Fi, and that its computer is awake.";

/**
 * @param {string} path
 * @param {{ token?: string, json?: object, body?: Blob, method?: string, signal?: AbortSignal, blob?: boolean, keepalive?: boolean, seconds?: number }} how
 */
export async function request(path, { token, json, body, method, signal, blob, keepalive, seconds = 15 } = {}) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  if (json) headers["Content-Type"] = "application/json";
  const abort = new AbortController();
  const giveUp = () => abort.abort();
  const timer = setTimeout(giveUp, seconds * 1000);
  signal?.addEventListener("abort", giveUp);
  try {
    const response = await fetch(`/api${path}`, {
      method: method ?? (json || body ? "POST" : "GET"),
      body: json ? JSON.stringify(json) : body,
      headers,
      keepalive,
      signal: abort.signal,
    });
    const answer = await (blob && response.ok ? response.blob() : response.json());
    if (!response.ok) throw new Trouble(response.status, answer.error, answer.message);
    return answer;
  } catch (error) {
    throw error instanceof Trouble ? error : new Trouble(0, "unreachable", UNREACHABLE);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// Each view of a pushed stream, until it ends or falls silent. Where nothing came at all, it returns false.
export async function stream(path, { token, signal }, onView) {
  const abort = new AbortController();
  const giveUp = () => abort.abort();
  let timer = setTimeout(giveUp, 4000);
  let came = false;
  signal.addEventListener("abort", giveUp);
  try {
    const response = await fetch(`/api${path}`, { headers: { Authorization: `Bearer ${token}` }, signal: abort.signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    while (response.ok) {
      const part = await reader.read();
      if (part.done) break;
      clearTimeout(timer);
      timer = setTimeout(giveUp, 45000);
      const events = (rest + part.value).split("\n\n");
      rest = events.pop();
      for (const event of events.filter((each) => each.startsWith("data:"))) {
        came = true;
        onView(JSON.parse(event.slice(5)));
      }
    }
  } catch {
    // The request that follows says what is wrong.
  }
  clearTimeout(timer);
  signal.removeEventListener("abort", giveUp);
  return came;
}

// Requests to the host's public API.

export class Trouble extends Error {
  constructor(status, error, message) {
    super(message);
    Object.assign(this, { status, error });
  }

  // Trying again may help.
  get passing() {
    return this.status === 0 || this.status >= 500;
  }
}

const UNREACHABLE = "I can't reach the host. Check the Wi-Fi, and that its computer is awake.";

export async function request(path, { token, json, body, method, signal, blob, seconds = 15 } = {}) {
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

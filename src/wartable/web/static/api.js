// Talks to the server.

export class ServerError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} route
 * @param {RequestInit} [request]
 * @returns {Promise<any>}
 */
async function send(route, request) {
  const response = await fetch(`/api/${route}`, request).catch(() => {
    throw new ServerError("Wartable is not answering. Start it again, then retry: nothing is lost.", 0);
  });
  const content = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new ServerError(content.error, response.status);
  return content;
}

/**
 * Gets a route, or posts `body` to it.
 * @param {string} route
 * @param {object} [body]
 */
export function call(route, body) {
  const headers = { "Content-Type": "application/json" };
  return send(route, body && { method: "POST", headers, body: JSON.stringify(body) });
}

/** @param {string} route */
export function remove(route) {
  return send(route, { method: "DELETE" });
}

/**
 * Listens to a route for as long as the page is open, joining again whenever the line drops.
 * @param {string} route
 * @param {() => void} heard
 * @param {(connected: boolean) => void} linked
 */
export function listen(route, heard, linked) {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/${route}`);
  socket.onopen = () => linked(true);
  socket.onmessage = heard;
  socket.onclose = () => {
    linked(false);
    setTimeout(() => listen(route, heard, linked), 1500);
  };
}

/** @param {unknown} error */
export function messageOf(error) {
  if (error instanceof ServerError) return error.message;
  throw error;
}

/** An id for something that is about to be kept, so that a request sent twice keeps it once. */
export function newId() {
  return [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

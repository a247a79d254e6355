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
 * Gets a route, or posts `body` to it.
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function call(route, body) {
  const request = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${route}`, request).catch(() => {
    throw new ServerError("Wartable is not answering. Start it again, then retry: nothing is lost.", 0);
  });
  const content = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw new ServerError(content.error, response.status);
  return content;
}

/** @param {unknown} error */
export function messageOf(error) {
  if (error instanceof ServerError) return error.message;
  throw error;
}

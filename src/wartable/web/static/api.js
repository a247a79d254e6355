// Talks to the server.

import { explainingDelay } from "./compiling.js";
import { IS_LOCAL } from "./links.js";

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

/** @returns {never} */
function notAnswering() {
  const remedy = IS_LOCAL ? "Start it again" : "Check your Wi-Fi, and that it is running on the host's computer";
  throw new ServerError(`Wartable is not answering. ${remedy}, then retry: nothing is lost.`, 0);
}

/** @param {Response} response @returns {Promise<any>} */
const contentOf = (response) => response.json().catch(() => ({ error: response.statusText }));

/** @param {string} route @param {RequestInit} [request] */
async function reach(route, request) {
  const response = await explainingDelay(fetch(`/api/${route}`, request)).catch(notAnswering);
  if (!response.ok) throw new ServerError((await contentOf(response)).error, response.status);
  return response;
}

/** @param {string} route @param {RequestInit} [request] */
const send = async (route, request) => contentOf(await reach(route, request));

/** @param {object} body */
const posting = (body) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

/**
 * Gets a route, or posts `body` to it.
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
export function call(route, body, signal) {
  return send(route, { ...(body && posting(body)), signal });
}

/**
 * Posts to a route that replies in lines of JSON, and gives each as it comes.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 */
export async function* follow(route, body, signal) {
  const response = await reach(route, { ...posting(body), signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { done, value } = await reader.read().catch(notAnswering);
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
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

/** The server's words for a refusal. Any other error is a bug, and is thrown on. @param {unknown} error */
export function messageOf(error) {
  if (error instanceof ServerError) return error.message;
  throw error;
}

/**
 * Whether a request was refused because what it was made from has changed since.
 * @param {unknown} error
 * @returns {error is ServerError}
 */
export function isOutdated(error) {
  return error instanceof ServerError && error.status === 409;
}

/** An id for something that is about to be kept, so that a request sent twice keeps it once. */
export function newId() {
  return [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

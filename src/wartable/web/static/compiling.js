// Says so while the server compiles its geometry, which whatever needs a table must wait for.

const SLOW = 1000;
const BETWEEN_LOOKS = 1000;

const notice = document.getElementById("compiling");
let watching = false;

/** A server that is away is compiling nothing. @returns {Promise<string>} */
function stage() {
  return fetch("/api/warm-up")
    .then((response) => response.json())
    .then((reply) => reply.stage ?? "ready")
    .catch(() => "ready");
}

async function watch() {
  if (watching || !notice) return;
  watching = true;
  for (let now = await stage(); now !== "ready"; now = await stage()) {
    notice.hidden = now !== "compiling";
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_LOOKS));
  }
  notice.hidden = true;
  watching = false;
}

/**
 * If a request is slow, looks whether compiling is the cause: a few kernels wait for the first battle that needs them.
 * @param {Promise<Response>} request
 */
export function explainingDelay(request) {
  const timer = setTimeout(watch, SLOW);
  return request.finally(() => clearTimeout(timer));
}

if (notice && notice.dataset.stage !== "ready") watch();

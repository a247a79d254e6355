// Work that is not kept yet, stored in the browser. Each tab has its own copy, and a new tab starts from the latest.

/**
 * Gives whether there was room. A browser that is full is left with no copy, since an outdated one would mislead.
 * @param {string} key
 * @param {unknown} value
 */
export function storeWork(key, value, storages = [sessionStorage, localStorage]) {
  let isSafe = true;
  for (const storage of storages) {
    try {
      storage.setItem(key, JSON.stringify(value));
    } catch {
      storage.removeItem(key);
      isSafe = false;
    }
  }
  return isSafe;
}

/** Null if there is none. @param {string} key */
export function storedWork(key) {
  return JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "null");
}

/** @param {string} key */
export function dropWork(key) {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(key);
}

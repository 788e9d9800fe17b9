// The page's address, which follows what the visitor has chosen, so that a link shares it and Back undoes it.
// It is only ever a copy, and may lag: `selection.js` has the choices themselves.

/** Safari throws after 100 changes of the address in 30 seconds. A burst of 30 and then two a second make 90. */
const MOST_AT_ONCE = 30;
const MILLISECONDS_EACH = 500;

const allowance = { changes: MOST_AT_ONCE, countedAt: 0 };
/** @type {{ hash: string, isNewEntry: boolean } | undefined} What has yet to be written. */
let unwritten;
/** The hash that the page last read or wrote. */
let knownHash = "";
let retryTimer = 0;

/** The keys in the address, which from now on replace whatever had yet to be written. */
export function takeAddress() {
  unwritten = undefined;
  knownHash = location.hash;
  return new URLSearchParams(knownHash.slice(1));
}

/** @param {URLSearchParams} keys */
export function linkTo(keys) {
  return new URL(`#${keys}`, location.href).href;
}

/**
 * @param {URLSearchParams} keys
 * @param {boolean} isNewEntry Whether Back should lead to the address before.
 */
export function writeAddress(keys, isNewEntry) {
  unwritten = { hash: `#${keys}`, isNewEntry: isNewEntry || Boolean(unwritten?.isNewEntry) };
  writeIfAllowed();
}

function writeIfAllowed() {
  clearTimeout(retryTimer);
  // A link was followed, and its `hashchange` has yet to come.
  if (location.hash !== knownHash) return;
  if (!unwritten || unwritten.hash === knownHash) {
    unwritten = undefined;
    return;
  }
  const now = performance.now();
  allowance.changes = Math.min(MOST_AT_ONCE, allowance.changes + (now - allowance.countedAt) / MILLISECONDS_EACH);
  allowance.countedAt = now;
  if (allowance.changes >= 1) {
    allowance.changes--;
    try {
      history[unwritten.isNewEntry ? "pushState" : "replaceState"](null, "", unwritten.hash);
      takeAddress();
    } catch {
      // The browser may also count changes from before a reload. The page works on, and tries again later.
    }
  }
  if (unwritten) retryTimer = setTimeout(writeIfAllowed, MILLISECONDS_EACH);
}

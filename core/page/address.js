// The page's address holds all that the user has chosen, so that a link shares it.

export function readAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

/** @param {Record<string, string | string[] | boolean | null>} change Null takes a key out. */
export function writeAddress(change) {
  const given = readAddress();
  for (const [key, value] of Object.entries(change)) {
    given.delete(key);
    for (const one of [value ?? []].flat()) given.append(key, String(one));
  }
  history.replaceState(null, "", `#${given}`);
}

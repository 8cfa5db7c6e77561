// Links to seats. A token goes only in the fragment, which a browser never sends.

/** @param {string} encounter @param {string} token */
export const pathTo = (encounter, token, query = "") => `/e/${encodeURIComponent(encounter)}${query}#${token}`;

/** Whether an address is of no use on another device. @param {string} link */
export const isLoopback = (link) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link).hostname);

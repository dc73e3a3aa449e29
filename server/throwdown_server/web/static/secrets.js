// What must never be written to the browser's storage: passwords, and sealed throws and bids.

const WRAPPERS = /^\s*([@+]?(scene\/in|gm\/for|npc\/do)\b([^=]*=|[\s#\d]*)\s*)+/i;
const SECRET = /^\s*[@+]?((co|con|conn|conne|connec|connect|cr|cre|crea|creat|create|throw|bid)\s|\w*pass?w|alts?\/d)/i;
const WRAPPED_PASSWORD = /[@+]\w*pass?w/i;

export const mayBeSecret = (line) => SECRET.test(line.replace(WRAPPERS, "")) || WRAPPED_PASSWORD.test(line);

/** In a conversation, "create" may well begin a sentence. */
export const textMayBeSecret = (text) => mayBeSecret(text) && (/^\s*[@+]/.test(text) || text.split(/\s+/).length < 7);

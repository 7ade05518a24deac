/** Text that looks like the random part of a secret. */
export const filler = (length) => "a1B2".repeat(length).slice(0, length);

/** Text that looks like the random part of a secret. */
export const filler = (length) => "a1B2".repeat(length).slice(0, length);

/** It has the form of a long-lived key. */
export const API_KEY = `sk-ant-api03-${filler(40)}`;

/** The usual generic and private endings of a host name. Any two letters are taken for a country's. */
const ENDING =
  /\.(?:[a-z]{2}|com|net|org|edu|gov|mil|int|info|biz|app|dev|cloud|tech|xyz|online|site|store|shop|company|systems|tools|works|team|example|test|local|localdomain|internal|intra|lan|home|corp|svc)$/i;
/** These two letters far more often end a file's name. */
const FILE_ENDING = /\.(?:js|ts|py|sh|rb|pl|so|md|rs|go|gz|xz|ko|db|rc|cc|in|fd|id)$/i;

/** Whether a word with dots is a host name such as `db.example.com`, and not a file's or a setting's name. */
export function looksLikeHost(word: string): boolean {
  const isFile = FILE_ENDING.test(word) && word.indexOf(".") === word.lastIndexOf(".");
  return ENDING.test(word) && !isFile && !word.startsWith(".");
}

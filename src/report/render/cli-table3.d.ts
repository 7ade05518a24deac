declare module "cli-table3/src/utils.js" {
  const utils: { truncate: (text: string) => string };
  export default utils;
}

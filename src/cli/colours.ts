import chalk from "chalk";
import type { Paint } from "../report/render/text.ts";

const STYLES = { title: chalk.bold.cyan, claim: chalk.bold, aside: chalk.dim, warning: chalk.yellow };

export const paint: Paint = (style, text) => STYLES[style](text);

export const FORMATS = ["text", "md", "json", "html"] as const;
export const CHECK_FORMATS = ["text", "md", "json", "junit", "sarif"] as const;
export type CheckFormat = (typeof CHECK_FORMATS)[number];
export type Format = (typeof FORMATS)[number];

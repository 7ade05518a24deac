import { splitOnce, splitWords } from "../util/text.ts";

export const KUBERNETES_HEADER = "# Kubernetes-managed hosts file";

const PRIVATE_SUFFIX = /\.(?:local|localdomain|localhost|internal|lan|home|corp|svc|arpa|invalid|test|ts\.net)$/;

export interface HostPin {
  name: string;
  address: string;
}

/** /etc/hosts: `192.0.2.1 api.example.com api # comment` */
export function parseHosts(lines: readonly string[]): HostPin[] {
  return lines.flatMap((line) => {
    const [address = "", ...names] = splitWords(splitOnce(line, "#")[0]);
    return names.map((name) => ({ name: name.toLowerCase(), address }));
  });
}

/** Whether public DNS could resolve the name, going by its suffix. */
export function isPublicName(name: string): boolean {
  return /^[a-z0-9.-]+\.[a-z]{2,}$/.test(name) && !PRIVATE_SUFFIX.test(name);
}

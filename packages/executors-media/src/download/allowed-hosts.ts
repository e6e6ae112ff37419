import { FredicaError, type TaskError } from "@fredica/core";
import { permanentFailure } from "@fredica/core/internal";

/** Bilibili's pages, its short links, its API, and the hosts that serve its video and subtitles. */
export const BILIBILI_HOSTS: readonly string[] = [
  "bilibili.com",
  "b23.tv",
  "bilivideo.com",
  "bilivideo.cn",
  "hdslb.com",
  "edge.mountaintoys.cn",
  "upos-hz-mirrorakam.akamaized.net",
];

export class AllowedHosts {
  readonly #rules: { name: string; port: string | undefined }[];

  constructor(hosts: readonly string[]) {
    if (!Array.isArray(hosts)) throw invalidHost(hosts);
    this.#rules = hosts.map((host) => {
      const [, name, port] = String(host).match(/^(\[[\da-f:.]+\]|[^\s/:@*?#]+)(?::(\d+))?$/i) ?? [];
      const canonical = name && canonicalName(name);
      if (!canonical) throw invalidHost(host);
      return { name: canonical, port };
    });
  }

  /** A rule covers the subdomains of its name and, unless it names a port, every port. */
  allows(hostname: string, port: number): boolean {
    const name = canonicalName(hostname);
    return this.#rules.some(
      (rule) => (name === rule.name || name?.endsWith(`.${rule.name}`)) && Number(rule.port ?? port) === port,
    );
  }
}

export function hostNotAllowed(host: string, isPrivate = false): TaskError {
  const reason = isPrivate ? ", as it is on this machine or a private network" : "";
  const message = `Downloads from ${host} are not allowed${reason}. The host application lists those that are in \`allowedHosts\`.`;
  return permanentFailure("host_not_allowed", message);
}

/** Lower case and punycode, with an address in its usual form and no dot at the end. */
function canonicalName(name: string): string | undefined {
  const url = `http://${name.includes(":") && !name.startsWith("[") ? `[${name}]` : name}`;
  return URL.parse(url)?.hostname.replace(/\.$/, "");
}

function invalidHost(host: unknown): FredicaError {
  const example = '["example.com", "127.0.0.1:8080"]';
  return new FredicaError(
    "invalid_options",
    `\`allowedHosts\` lists hosts, such as ${example}, and got ${JSON.stringify(host)}.`,
  );
}

const SECRET_NAME = '[\\w-]*(?:key|token|secret|pass|pwd|auth|credential|header|cookie)[\\w-]*';
const SECRET_FLAG = new RegExp(`^(-${SECRET_NAME}|-H)$`, 'i');
const SECRET_PARTS = [
  /(?<=:\/\/).+(?=@)/g,
  /(?<=[?&][^=&]*=)[^&]+/g,
  new RegExp(`(?<=(?:^|[\\s"{,])${SECRET_NAME}(?:"?\\s*[=:]\\s*)|(?:^|\\s)--${SECRET_NAME}\\s+).+`, 'gis'),
  /(?<![\w+=-])(?=[\w+=-]*\d)[\w+=-]{24,}/g,
];

/** Replaces what may be a secret in a command or a URL. `after` is the argument before it, which may name it as one. */
export function replaceSecrets(text: string, replace: (secret: string) => string, after = ''): string {
  if (SECRET_FLAG.test(after)) return replace(text);
  return SECRET_PARTS.reduce((rest, part) => rest.replace(part, (secret) => replace(secret)), text);
}

export function isSafeLink(url: string): boolean {
  return /^(https?:\/\/|mailto:)/i.test(url);
}

export function isSafeMedia(url: string): boolean {
  return /^(https?:\/\/|data:(image|audio|video)\/)/i.test(url);
}

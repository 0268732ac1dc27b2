/** Keeps what is open in the address, so that it survives a reload. What is not named stays as it is. */
export function showInAddress(choices: Record<string, string | undefined>): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(choices)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  history.replaceState(null, '', url.pathname + url.search);
}

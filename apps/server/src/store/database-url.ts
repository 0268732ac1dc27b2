/** Nothing, for a store in the data folder. */
export function databaseUrlIn(environment: NodeJS.ProcessEnv): string | undefined {
  const url = environment.DATABASE_URL?.trim();
  if (!url) return undefined;
  if (/^postgres(ql)?:\/\//.test(url) && URL.canParse(url)) return url;
  throw new Error(
    'DATABASE_URL must be like postgres://USER:PASSWORD@HOST:5432/DATABASE, with any # / ? in the password ' +
      'percent-encoded. Unset it to use the data folder.',
  );
}

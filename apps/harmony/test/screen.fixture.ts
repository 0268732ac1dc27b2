/** Runs on the device, and adds to `app` what a reader does with the rows and parts that the views draw. */
export function addScreen(app) {
  const flatten = (parts) => parts.flatMap((part) => [part, ...flatten(part.children ?? [])]);
  app.rowsOf = (session, kind) => session.view().rows.filter((row) => row.kind === kind);
  app.settled = async (session, action) => {
    await action;
    await new Promise((resolve) => setTimeout(resolve, 10));
    return app.until(() => !session.view().busy && !session.view().loading && session.view());
  };
  app.openCard = async (card, onEvent) => {
    const shown = { parts: [] };
    const onParts = (parts) => Object.assign(shown, { parts: flatten(parts) });
    shown.close = app.core.watchCard(card, { onParts, onEvent, onLink: onEvent });
    await app.until(() => shown.parts.length);
    return Object.assign(shown, {
      texts: () => shown.parts.filter(({ kind }) => kind === 'text').map(({ text }) => text),
      all: (kind) => shown.parts.filter((part) => part.kind === kind),
      press: (words) =>
        shown
          .all('button')
          .find(({ children }) => children[0].text.includes(words))
          .press(),
    });
  };
}

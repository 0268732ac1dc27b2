// Prism's grammars add themselves to `Prism`, which the bundle binds. One that extends another follows it.
import Prism from 'prismjs/components/prism-core.js';
import 'prismjs/components/prism-markup.js';
import 'prismjs/components/prism-css.js';
import 'prismjs/components/prism-clike.js';
import 'prismjs/components/prism-javascript.js';
import 'prismjs/components/prism-typescript.js';
import 'prismjs/components/prism-jsx.js';
import 'prismjs/components/prism-tsx.js';
import 'prismjs/components/prism-bash.js';
import 'prismjs/components/prism-c.js';
import 'prismjs/components/prism-csharp.js';
import 'prismjs/components/prism-docker.js';
import 'prismjs/components/prism-go.js';
import 'prismjs/components/prism-java.js';
import 'prismjs/components/prism-json.js';
import 'prismjs/components/prism-kotlin.js';
import 'prismjs/components/prism-python.js';
import 'prismjs/components/prism-rust.js';
import 'prismjs/components/prism-sql.js';
import 'prismjs/components/prism-swift.js';
import 'prismjs/components/prism-toml.js';
import 'prismjs/components/prism-yaml.js';

const { languages, tokenize } = Prism;
Object.assign(languages, { shellscript: languages.bash });

/**
 * The text as tokens, or whole if its language has no grammar.
 * @param {string} text
 * @param {string} language
 * @returns {(string | import('prismjs').Token)[]}
 */
export function tokensOf(text, language) {
  // `languages` also holds functions, and a model chooses the name.
  const grammar = Object.hasOwn(languages, language) && languages[language];
  return typeof grammar === 'object' ? tokenize(text, grammar) : [text];
}

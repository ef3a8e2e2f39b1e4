// A rule's operators are Solr's, where a space means OR and AND binds no tighter. A query means the
// same in a rule as in a search once it has every operator and parenthesis written out.

const PHRASE = /"(?:[^"\\]|\\.)*"/;
const EXPRESSION = /(?<![^\s(:+!-])\/(?:[^/\\]|\\.)*\//;
const RANGE = /[[{][^\]}]*[\]}]/;
const COMPARISON = /\s*[:=<>]+\s*/;
const PIECES = [/\\./, PHRASE, EXPRESSION, RANGE, COMPARISON, /[^\s()]/].map(
  (piece) => piece.source,
);
/** A parenthesis, or a clause; one such as `host:(` or `-(` opens a group. */
const TOKEN = new RegExp(`[()]|(?:${PIECES.join("|")})+(?:(?<=:\\s*|[+!-])\\()?`, "g");

/** @param {string} query */
export function explicit(query) {
  return group(query.match(TOKEN) ?? []);
}

/** Takes the tokens up to the end of a group. */
function group(tokens) {
  /** @type {string[][][]} by spaces, then by OR, then by AND */
  const parts = [];
  while (tokens.length && !take(tokens, ")")) {
    const and = take(tokens, "AND", "&&");
    const or = !and && take(tokens, "OR", "||");
    if (!parts.length || !(and || or)) {
      parts.push([[]]);
    } else if (or) {
      parts.at(-1)?.push([]);
    }
    parts.at(-1)?.at(-1)?.push(clause(tokens));
  }
  const either = (alternatives) =>
    joined(
      alternatives.map((all) => joined(all, "AND")),
      "OR",
    );
  return parts.map(either).join(" AND ");
}

function clause(tokens) {
  const not = take(tokens, "NOT") ? "NOT " : "";
  // A + changes nothing in a search.
  const token = (tokens.shift() ?? "").replace(/^\+/, "");
  return not + (/(?<!\\)\($/.test(token) ? `${token}${group(tokens)})` : token);
}

function take(tokens, ...wanted) {
  return wanted.includes(tokens[0]) && Boolean(tokens.shift());
}

function joined(clauses, operator) {
  return clauses.length > 1 ? `(${clauses.join(` ${operator} `)})` : clauses[0];
}

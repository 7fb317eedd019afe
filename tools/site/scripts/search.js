// Search the sections of this edition.

import MiniSearch from "minisearch";

import { edition, fetchJson, make, say } from "./page.js";

const JAPANESE = /[々ぁ-ヺー一-鿿]+/;
const TOKEN = new RegExp(
  `${JAPANESE.source}|\\d+(\\.\\d+)?[ab]?(?![a-z])|[a-z][a-z\\d]*|[α-ω∂]`,
  "g",
);
const QUESTION =
  /^(what|who) (is|are) (an? |the )?|(とは|って|について)(何|なに)?(ですか|か)?\s*\??$/g;
const MOST_SHOWN = 50;

const plain = (text) => text.normalize("NFKC").toLowerCase();

// Word segmenters cut a term such as 残差平方和 differently in a page and in a query. So Japanese is
// cut into pairs of neighbours, and the index has the single characters too.
function tokenize(text, withSingles) {
  return (plain(text).match(TOKEN) ?? []).flatMap((token) => {
    if (!JAPANESE.test(token) || token.length === 1) return [token];
    const pairs = [...token].slice(1).map((second, k) => token[k] + second);
    return withSingles ? [...pairs, ...token] : pairs;
  });
}

function excerpt(text, query) {
  const words = [query, ...(query.match(TOKEN) ?? [])];
  const word = words.find((one) => text.toLowerCase().includes(one)) ?? "";
  const at = text.toLowerCase().indexOf(word);
  const [start, end] = [Math.max(0, at - 50), at + word.length];
  const parts = [
    text.slice(start, at),
    make("mark", {}, text.slice(at, end)),
    text.slice(end, end + 110),
  ];
  return make("p", {}, start ? "…" : "", ...parts, "…");
}

export async function search() {
  const typed = new URLSearchParams(location.search).get("q") ?? "";
  document.querySelector(".search-again input").value = typed;
  const query = plain(typed).trim().replace(QUESTION, "").replace("^", "");
  const sections = await fetchJson(new URL("sections.json", edition));
  const index = new MiniSearch({
    fields: ["heading", "equations", "terms", "text"],
    tokenize: (text) => tokenize(text, true),
  });
  index.addAll(sections.map((section, id) => ({ id, ...section })));
  const found = index.search(query, {
    tokenize: (text) => tokenize(text, false),
    combineWith: "AND",
    prefix: (token) => /^[a-z]{4,}$/.test(token),
    boost: { heading: 4, equations: 8, terms: 3 },
    boostDocument: (id) => (sections[id].address.startsWith("notebooks/") ? 2 : 1),
  });

  const items = found.slice(0, MOST_SHOWN).map(({ id }) => {
    const { address, page, heading, text } = sections[id];
    const link = make("a", { href: new URL(address, edition) }, heading);
    return make("li", {}, link, make("small", {}, page), excerpt(text, query));
  });
  const summary = make("p", { className: "search-summary" }, say("found") + found.length);
  document
    .querySelector("#search-results")
    .append(summary, make("ul", { className: "found" }, ...items));
}

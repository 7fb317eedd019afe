// Sphinx's search calls this. It cuts Japanese into pairs of characters, as conf.py indexes it.
function splitQuery(query) {
  return query.normalize("NFKC").split(/([々ぁ-ヺー一-鿿]+)/).flatMap((part, index) =>
    index % 2
      ? Array.from({length: Math.max(part.length - 1, 1)}, (_, i) => part.slice(i, i + 2))
      : part.match(/[\p{L}\p{N}_]+/gu) ?? []);
}

// Sphinx's Japanese catalogue leaves this message empty.
if (document.documentElement.lang === "ja") addEventListener("DOMContentLoaded", () => {
  Documentation.TRANSLATIONS["Search finished, found one page matching the search query."] =
    ["${resultCount} 件見つかりました。"];
});

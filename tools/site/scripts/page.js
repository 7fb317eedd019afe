// What the scripts share: the page's language and addresses, and a way to make elements.

export const language = document.documentElement.lang;
export const edition = new URL(document.documentElement.dataset.content_root, location.href);
export const shared = new URL(language === "en" ? "_shared/" : "../_shared/", edition);

const WORDS = {
  run: ["Run", "実行"],
  stop: ["Stop", "停止"],
  reset: ["Start again", "最初に戻す"],
  editor: ["Python code. Shift+Enter runs it.", "Python のコード。Shift+Enter で実行します。"],
  loading: ["Loading Python (20 MB, only once)…", "Python を読み込んでいます（初回のみ、20 MB）…"],
  running: ["Running…", "実行中…"],
  stopped: [
    "Stopped. Look for a loop that never ends.",
    "停止しました。終わらないループがないか確かめてください。",
  ],
  failed: [
    "Python could not run. Check your connection, and try again.",
    "Python を実行できませんでした。通信状態を確かめて、もう一度試してください。",
  ],
  noCheck: [
    "No verdict: the cell must end with its call to check.",
    "判定できません。セルの最後には check の呼び出しが必要です。",
  ],
  notSaved: [
    "This browser does not let the page save your answers. Download the notebook before you leave.",
    "このブラウザでは解答を保存できません。ページを閉じる前にノートブックをダウンロードしてください。",
  ],
  right: ["Right.", "正解です。"],
  play: ["Play", "再生"],
  pause: ["Pause", "一時停止"],
  back: ["Previous step", "前のステップ"],
  forward: ["Next step", "次のステップ"],
  noFrame: ["The picture could not be loaded.", "図を読み込めませんでした。"],
  enlarge: ["Enlarge", "拡大"],
  shrink: ["Fit to the screen", "画面に合わせる"],
  found: ["Sections found: ", "見つかった節の数："],
};

export const say = (key) => WORDS[key][language === "ja" ? 1 : 0];

// Strings among the children become text, and never markup.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (text, onclick) => make("button", { type: "button", onclick }, text);

export async function fetchJson(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response.json();
}

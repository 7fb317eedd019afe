"""Sphinx's settings for both editions. The language comes from the command line."""

import re
from importlib.resources import files
from typing import Any

from docutils import nodes

project = html_title = "nnlib"
extensions = ["myst_nb"]
nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath", "attrs_inline"]
myst_dmath_double_inline = True
myst_fence_as_directive = ["math"]
myst_heading_anchors = 3
smartquotes = False  # show the text as JupyterLab does

html_theme = "furo"
html_theme_options = {"top_of_page_buttons": ["view"]}
templates_path = ["templates"]
html_css_files = ["site.css", "live.css", "print.css"]
html_copy_source = html_use_index = html_show_copyright = False

# MathJax 2, as Jupyter packages it, is served from the site itself.
html_static_path = ["static", str(files("jupyter_server_mathjax") / "static")]
exclude_patterns = [".cache", "jax/output/SVG", "extensions/a11y/mathmaps"]
mathjax_path = "MathJax.js"
myst_update_mathjax = False
mathjax2_config = {
    "config": ["TeX-AMS-MML_HTMLorMML-full.js"],
    "tex2jax": {"processClass": "math"},
    "HTML-CSS": {
        "availableFonts": [],
        "preferredFont": None,
        "webFont": "STIX-Web",
        "imageFont": None,
        "matchFontHeight": False,
        "scale": 112,
    },
    "fast-preview": {"disabled": True},
    "messageStyle": "none",
    "showMathMenu": False,
    "menuSettings": {"inTabOrder": False},
}

# What Furo says in English whatever the language. Sphinx translates the rest.
html_context = {
    "japanese": {
        "Skip to content": "本文へ移動",
        ">Next<": ">次へ<",
        ">Previous<": ">前へ<",
        ">Home<": ">ホーム<",
        "Back to top": "先頭へ戻る",
        "On this page": "このページの内容",
        "Toggle site navigation sidebar": "サイトの目次を開閉",
        "Toggle table of contents sidebar": "ページの目次を開閉",
        "Toggle Light / Dark / Auto color theme": "配色を切り替え（明・暗・自動）",
        "Link to this heading": "この見出しへのリンク",
        ">Contents<": ">ページの目次<",
        ">Menu<": ">メニュー<",
        ">Expand<": ">開く<",
        ">Light mode<": ">明るい配色<",
        ">Dark mode<": ">暗い配色<",
        "Auto light/dark, in light mode": "自動（現在は明るい配色）",
        "Auto light/dark, in dark mode": "自動（現在は暗い配色）",
        "Made with ": "使用ツール：",
        "Sphinx</a> and ": "Sphinx</a>、",
        "@pradyunsg</a>'s": "@pradyunsg</a> の",
    }
}


def pin_numbers(app: Any, doctree: nodes.document) -> None:
    """Set each equation's number beside it, so that it stays in view while the formula scrolls."""
    for formula in list(doctree.findall(nodes.math_block)):
        tex, *rest = re.split(r"\\tag\{([^{}]*)\}", formula.astext())
        if len(rest) == 2:  # exactly one tag
            row = nodes.container(classes=["equation"])
            formula.parent.replace(formula, row)
            formula[:] = [nodes.Text(tex + rest[1])]
            row += [formula, nodes.paragraph(text=f"({rest[0]})", classes=["number"])]


def setup(app: Any) -> None:
    app.connect("doctree-read", pin_numbers)

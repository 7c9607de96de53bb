"""The README and the pages under docs/, as a Markdown reader sees them."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]

_MARK = re.compile(r"<!-- not run: (\S.*) -->\n")
_COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


@dataclass(frozen=True)
class Block:
    line: int
    language: str
    text: str
    is_run: bool

    def steps(self):
        """A shell block's commands, each with its shown output. An `sh` block shows none."""
        if self.language == "sh":
            return [(self.text, "...")]
        assert self.text.startswith("$ "), f"line {self.line}: a console block starts with a prompt"
        return _COMMAND.findall(self.text)


def name_of(page):
    return str(page.relative_to(ROOT))


def blocks(page, *languages):
    """In these languages, or else in all."""
    return [
        Block(token.map[0] + 1, token.info, token.content, not _MARK.fullmatch(before.content))
        for before, token in pairwise(_tokens(page))
        if token.type in ("fence", "code_block") and (token.info in languages or not languages)
    ]


def inline_code(page):
    return [span.content for span in _spans(page) if span.type == "code_inline"]


def links(page):
    return [link for span in _spans(page) if (link := span.attrGet("href") or span.attrGet("src"))]


def anchors(page):
    """As GitHub makes them from the headings."""
    titles = (
        "".join(span.content for span in token.children)
        for before, token in pairwise(_tokens(page))
        if before.type == "heading_open"
    )
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


def _tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text())


def _spans(page):
    return [span for token in _tokens(page) for span in token.children or ()]

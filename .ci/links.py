"""Fails if a Markdown page below a directory links to a file or a heading that is not there."""

import os
import re
import sys
from pathlib import Path

SKIPPED = {"target", "node_modules"}


def prose(page: Path) -> str:
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)$", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> list[str]:
    broken = []
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if ":" not in name and (not target.exists() or (anchor and anchor not in anchors(target))):
            broken.append(f"{page}: {link}")
    return broken


def main() -> None:
    root = Path(sys.argv[1])
    pages: list[Path] = []
    for folder, below, files in os.walk(root):
        # Builds may be changing the skipped folders meanwhile.
        below[:] = set(below) - SKIPPED
        pages += [Path(folder, name) for name in files if name.endswith(".md")]
    broken = [link for page in pages for link in broken_links(page)]
    if broken or not pages:
        sys.exit("broken links:\n" + "\n".join(broken) if pages else "no pages")
    print(f"the links of {len(pages)} pages hold")


if __name__ == "__main__":
    main()

"""A hook for MkDocs. A link out of docs/ works on a code host, but in the built manual it becomes plain text."""

import logging
import re
from pathlib import Path

LINK = re.compile(r"(?<![\w`])\[([^\]]*)\]\((?!https?:|#)([^)# ]+)(?:#[^)]*)?\)")


def on_page_markdown(markdown, page, config, files):
    def within_the_manual(link):
        target = (Path(page.file.abs_src_path).parent / link[2]).resolve()
        if not target.exists():
            logging.getLogger("mkdocs.hooks").warning(f"{page.file.src_uri} links to {link[2]}, which is missing")
        return link[0] if target.is_relative_to(config.docs_dir) else link[1]

    return LINK.sub(within_the_manual, markdown)

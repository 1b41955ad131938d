"""The pages: a replay in one file, a recap in Markdown, and the live table."""

from legendlog.web.page import write_page
from legendlog.web.recap import write_recap

__all__ = ["write_page", "write_recap"]

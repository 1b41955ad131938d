"""A live table's links and proposals. They are kept beside the log, and no copy of it has them."""

from collections.abc import Mapping

import sqlalchemy as sa

from legendlog.events.database import create_tables
from legendlog.events.tables import Tables

# These are no part of the format, so only a table that is served makes them.
_LINKS = sa.Table(
    "legendlog_links",
    sa.MetaData(),
    sa.Column("campaign", sa.Text, primary_key=True),
    sa.Column("holder", sa.Text, primary_key=True),
    sa.Column("token", sa.Text, nullable=False),
)
_PROPOSALS = sa.Table(
    "legendlog_proposals",
    sa.MetaData(),
    sa.Column("campaign", sa.Text, primary_key=True),
    sa.Column("text", sa.Text, nullable=False),
)


class LinkStore(Tables):
    def tokens(self) -> dict[str, str]:
        query = sa.select(_LINKS.c.holder, _LINKS.c.token).filter_by(campaign=self._where.campaign)
        with self._reporting("read"):
            if not sa.inspect(self._connection).has_table(_LINKS.name):
                return {}
            return {str(row.holder): str(row.token) for row in self._connection.execute(query)}

    def keep(self, tokens: Mapping[str, str], only: bool = False) -> None:
        """Set these holders' tokens. With `only`, forget all others, and the proposals."""
        campaign = self._where.campaign
        rows = [{"campaign": campaign, "holder": h, "token": token} for h, token in tokens.items()]
        old = _LINKS.delete().filter_by(campaign=campaign)
        with self.writing():
            # On a server, this takes the lock under which tables are made.
            create_tables(self._connection)
            _LINKS.create(self._connection, checkfirst=True)
            self._connection.execute(old if only else old.where(_LINKS.c.holder.in_(tokens)))
            self._connection.execute(_LINKS.insert(), rows)
            if only and self.proposals():
                self.keep_proposals("")

    def proposals(self) -> str:
        query = sa.select(_PROPOSALS.c.text).filter_by(campaign=self._where.campaign)
        with self._reporting("read"):
            if not sa.inspect(self._connection).has_table(_PROPOSALS.name):
                return ""
            return str(self._connection.scalar(query) or "")

    def keep_proposals(self, text: str) -> None:
        campaign = self._where.campaign
        with self.writing():
            create_tables(self._connection)
            _PROPOSALS.create(self._connection, checkfirst=True)
            self._connection.execute(_PROPOSALS.delete().filter_by(campaign=campaign))
            self._connection.execute(_PROPOSALS.insert(), {"campaign": campaign, "text": text})

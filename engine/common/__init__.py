"""The commands, queries and events of every game's table."""

# Help lists the lines in the order of these imports.
# ruff: noqa: F403, I001
from legendlog.engine.common.log import *
from legendlog.engine.common.rolls import *
from legendlog.engine.common.people import *
from legendlog.engine.common.counts import *
from legendlog.engine.common.preparation import *
from legendlog.engine.common.queries import *

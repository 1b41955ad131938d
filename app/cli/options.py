"""The arguments and options that several commands take."""

from typing import Annotated

from typer import Argument, Option

File = Annotated[
    str, Argument(metavar="FILE", help="A campaign file, an export, or a PostgreSQL URL.")
]
Gm = Annotated[bool, Option("--gm", help="The referee's view, secrets included.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Session = Annotated[int | None, Option(metavar="N", help="Only this session.")]

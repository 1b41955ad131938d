"""The bundled games, each in a folder, and the files that the user has added."""

from legendlog.engine.declaring.registry import own_folder

__path__.append(str(own_folder()))

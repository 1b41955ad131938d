"""The Python API, which `legendlog` exports and the command line is built on."""

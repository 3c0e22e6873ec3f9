"""The machine around the mathematics: loading files, worker processes, and writing files."""

"""A teacher's own course: a folder whose files are laid over the built-in ones."""

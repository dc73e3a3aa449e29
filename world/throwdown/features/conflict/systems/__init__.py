"""The built-in rule systems, each with the commands that declare its moves."""

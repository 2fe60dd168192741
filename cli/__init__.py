"""The grammar, scripts, the prompt and terminal output. No game rules. Private."""

"""An entry, a roll, a sheet or a refusal, as words, as JSON and as pieces of HTML."""

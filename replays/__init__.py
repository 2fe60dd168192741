"""The log and what plays it: store, recording, playback, audit and exports. Private."""

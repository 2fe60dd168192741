"""The parts of tools/download.py.

PyInstaller runs `greffe.spec`, which freezes `entry` and calls `icon` and `licences`. `archive`
zips the result, `desktop` starts it, `trial` plays on it, and `timing` times its start.
"""

"""Reading what a GM brings: pictures, scenarios, tables of adversaries and other campaigns.

Nothing here records. `delivery.py` is the way in, and `actions/imports/` records what it gives.
"""

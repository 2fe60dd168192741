"""Arguing about what was recorded, and putting it right."""

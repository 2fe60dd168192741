"""Recording a delivery, behind the screen and as one command.

A file that came before is only brought up to date. A piece that has not changed in the file stays
as the GM has left it, and nothing touches what players have been given. Each secret that is
yielded here is appended before the next is made, and so has the screen's last entry.
"""

"""The shipwright: the cheapest design or retrofit that meets a list of demands.

A system's `search` module proposes designs. The ordinary assessment and retrofit pricing alone
decide which of them are legal, and what they cost.
"""

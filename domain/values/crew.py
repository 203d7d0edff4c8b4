"""The posts that the rules ask for, and the hands who fill them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

ANY_POST = "crew"
"""For rules that give a number of hands and no posts."""


class Hand(NamedTuple):
    name: str
    post: str
    salary: int
    since: str


class Post(NamedTuple):
    name: str
    places: int
    also: tuple[str, ...] = ()
    """Other posts whose holders can fill it."""


def filled(posts: Sequence[Post], crew: Iterable[Hand]) -> dict[str, int]:
    """How many of each post's places are taken. A hand takes one, their own post's if they can."""
    taken = {post.name: 0 for post in posts}
    for hand in sorted(crew, key=lambda hand: hand.post not in taken):
        if post := place_for(hand.post, posts, taken):
            taken[post.name] += 1
    return taken


def place_for(hired_as: str, posts: Sequence[Post], taken: dict[str, int]) -> Post | None:
    free = (post for post in posts if taken[post.name] < post.places)
    suited = (post for post in free if hired_as in (post.name, *post.also) or post.name == ANY_POST)
    return min(suited, key=lambda post: post.name != hired_as, default=None)

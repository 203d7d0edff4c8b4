"""The posts that the rules ask for, and the hands who fill them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from keelbook.domain.values.names import words
from keelbook.domain.values.origins import Origin

ANY_POST = "crew"
"""For rules that give a number of hands and no posts."""


class Hand(NamedTuple):
    name: str
    post: str
    salary: int
    since: str
    also: tuple[str, ...] = ()
    """Further posts, which the one salary covers."""
    origin: Origin = "agreed"
    """That of the salary."""

    @property
    def posts(self) -> tuple[str, ...]:
        return (self.post, *self.also)


def duties(post: str, also: Iterable[str]) -> str:
    """A hand's posts in words, as "pilot and navigator"."""
    return " and ".join(map(words, (post, *also)))


class Post(NamedTuple):
    name: str
    places: int
    also: tuple[str, ...] = ()
    """Other posts whose holders can fill it."""


def filled(posts: Sequence[Post], crew: Iterable[Hand]) -> dict[str, int]:
    """How many of each post's places are taken.

    A hand takes one for each post that they hold, and that post's own if they can. Where the rules
    only ask for a number of hands, each counts once.
    """
    taken = {post.name: 0 for post in posts}
    held = [post for hand in crew for post in ((hand.post,) if ANY_POST in taken else hand.posts)]
    for hired_as in sorted(held, key=lambda hired_as: hired_as not in taken):
        if post := place_for(hired_as, posts, taken):
            taken[post.name] += 1
    return taken


def head_count(posts: Sequence[Post], crew: Sequence[Hand]) -> int:
    """The hands hired, or as many as it takes to fill every post if that is more."""
    singly = filled(posts, (hand._replace(also=()) for hand in crew))
    doubled = sum(filled(posts, crew).values()) - sum(singly.values())
    return max(len(crew), sum(post.places for post in posts) - doubled)


def place_for(hired_as: str, posts: Sequence[Post], taken: dict[str, int]) -> Post | None:
    free = (post for post in posts if taken[post.name] < post.places)
    suited = (post for post in free if hired_as in (post.name, *post.also) or post.name == ANY_POST)
    return min(suited, key=lambda post: post.name != hired_as, default=None)

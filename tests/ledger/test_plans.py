"""Plans side by side, with what each would cost to merge."""

from ships import POINT, SPEED_RETROFIT, kestrel


def plan(book, name, *parts):
    book.branch("Kestrel", name)
    book.fit(f"Kestrel@{name}", *parts)


def test_any_number_of_plans_with_the_cost_of_each(book, keelbook):
    kestrel(book)
    plan(book, "fast", "speed=+1")
    plan(book, "roomy", "cargo=+9")
    book.fit("Kestrel@roomy", "cargo=12")  # What was tried and taken out again costs nothing.
    head, line = book.head(), "diff Kestrel Kestrel@fast Kestrel@roomy"
    told = keelbook.json(line)
    assert [change["part"] for change in told["parts"]] == ["speed"]
    costs = [
        each["merge"] and (each["merge"]["credits"], each["merge"]["points"])
        for each in told["plans"]
    ]
    assert costs == [None, (SPEED_RETROFIT, 6), (2 * POINT * 5 // 2, 4)]
    assert all(word in keelbook(line).stdout for word in ("Cr16,875", "Cr11,250", "Cargo"))
    assert "Cr16,875 and 6 points" in keelbook("branches Kestrel").stdout
    assert book.head() == head
    assert book.diff("Kestrel", "Kestrel@fast", other_at="010-1105").plans[1].merge is None


def test_a_plan_that_is_merged_closed_illegal_or_in_conflict(book):
    kestrel(book)
    plan(book, "fast", "speed=4")
    plan(book, "faster", "speed=5")
    plan(book, "vast", "cargo=+200")
    plan(book, "old", "cargo=+1")
    book.close_branch("Kestrel@old")
    book.merge("Kestrel@fast")
    main, fast, faster, vast, old = (line.merge for line in book.branches("Kestrel"))
    assert main is old is None
    assert (fast.credits, fast.changes) == (0, 0)
    assert faster.credits is None and "speed" in faster.obstacles[0]
    assert vast.credits == 200 * POINT * 5 // 2 and "budget" in vast.obstacles[0]


def test_at_the_yard_a_plan_costs_what_it_adds_to_the_invoice(book):
    kestrel(book, commissioned=False)
    plan(book, "fast", "speed=+1")
    cost = book.branches("Kestrel")[1].merge
    assert (cost.credits, cost.points) == (3 * POINT, 3)

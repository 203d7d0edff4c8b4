"""The views that users query. See docs/api.md."""

VIEWS = {
    "fleet": "SELECT name AS ship, system, status, owner, price, paid, date, ready FROM ships",
    "history": """
        SELECT s.name AS ship, b.name AS branch, e.number AS event, e.type, t.date, t.day,
               e.author, coalesce(t.note, e.note) AS note, t.price AS amended_price, e.data
        FROM timeline t
        JOIN events e ON e.number = t.event
        JOIN branches b ON b.id = t.branch
        JOIN ships s ON s.id = b.ship
        WHERE t.until IS NULL AND t.day NOT NULL AND NOT b.undone
    """,
    "parts_aboard": """
        SELECT s.name AS ship, b.name AS branch, p.part, p.value, p.event
        FROM parts p JOIN branches b ON b.id = p.branch JOIN ships s ON s.id = b.ship
        WHERE NOT b.undone
    """,
    "part_changes": """
        SELECT h.ship, h.branch, h.event, h.type, h.date, h.day, h.author,
               json_extract(c.value, '$.part') AS part,
               coalesce(json_extract(c.value, '$.before'), json_extract(c.value, '$.base')) AS was,
               coalesce(json_extract(c.value, '$.after'), json_extract(c.value, '$.base')) AS now
        FROM history h, json_each(h.data, '$.changes') c
    """,
    "spending": """
        SELECT ship, branch, event, type, date, day, note,
               CASE WHEN sold_for IS NULL THEN coalesce(amended_price, billed)
                    ELSE billed - coalesce(amended_price, sold_for) END AS credits
        FROM (
            SELECT h.*, json_extract(h.data, '$.sold_for') AS sold_for,
                   (SELECT coalesce(sum(json_extract(l.value, '$.amount')), 0)
                    FROM json_each(h.data, '$.lines') l) AS billed
            FROM history h
            WHERE h.type IN ('ShipCommissioned', 'ShipAcquired', 'RetrofitApplied',
                             'BranchMerged', 'RepairMade')
        )
    """,
    "transfers": """
        SELECT ship, event, date, day, json_extract(data, '$.owner') AS owner,
               coalesce(json_extract(data, '$.kind'), 'sale') AS kind,
               json_extract(data, '$.tier') AS tier,
               coalesce(amended_price, json_extract(data, '$.price'), 0) AS price
        FROM history WHERE type = 'OwnershipTransferred' AND branch = 'main'
    """,
    "cash": """
        SELECT ship, event, type, date, day, json_extract(data, '$.label') AS label, note,
               coalesce(amended_price, json_extract(data, '$.price'), 0)
               * CASE WHEN type IN ('IncomeReceived', 'PartSold') THEN 1 ELSE -1 END AS credits
        FROM history
        WHERE type IN ('IncomeReceived', 'PartSold', 'PaymentMade', 'ExpenseIncurred',
                       'SparesStored')
            AND branch = 'main'
    """,
    "trace": """
        SELECT m.thing, m.lot, m.event, m.date, m.day, m.what, s.name AS ship, m.owner, m.amount,
               m.part, m.kind, m.units, m.place, coalesce(m.item, m.from_item) AS item
        FROM thing_moves m JOIN ships s ON s.id = m.ship
    """,
    "store": """
        SELECT i.item, i.part, i.value, i.damaged, s.system, s.name AS from_ship, i.event, i.date,
               i.keeper, i.status, i.gone_event, i.gone_date,
               (SELECT name FROM ships JOIN events e ON e.ship = ships.id
                WHERE e.number = i.gone_event AND i.status = 'fitted') AS to_ship,
               i.count, i.things, i.buyer, i.price
        FROM store_items i JOIN ships s ON s.id = i.ship
    """,
}

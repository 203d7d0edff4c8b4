"""A book's schema on PostgreSQL: the tables that eventsourcing expects, and their triggers."""

from keelbook.ledger.storage.stream import STREAM

TABLES = """
    CREATE TABLE {schema}.keelbook_format (format integer NOT NULL);
    CREATE TYPE {schema}.stored_event_text AS (
        originator_id text, originator_version bigint, topic text, state bytea
    );
    CREATE TABLE {schema}.keelbook_events (
        originator_id text, originator_version bigint, topic text, state bytea,
        notification_id bigint GENERATED ALWAYS AS IDENTITY,
        PRIMARY KEY (originator_id, originator_version)
    )
"""

# `verify` compares this with the book's word for word, so it is part of the format.
GUARD = f"""
    BEGIN
        IF TG_OP = 'INSERT' THEN
            IF NEW.originator_id = '{STREAM}' AND (NEW.originator_version = 1 OR EXISTS (
                SELECT FROM keelbook_events WHERE originator_id = '{STREAM}'
                AND originator_version = NEW.originator_version - 1
            )) THEN
                RETURN NEW;
            END IF;
        END IF;
        RAISE integrity_constraint_violation USING MESSAGE = 'A Keelbook book is append-only';
    END
"""

TRIGGERS = {
    "no_update": ("UPDATE", "STATEMENT"),
    "no_delete": ("DELETE", "STATEMENT"),
    "no_truncate": ("TRUNCATE", "STATEMENT"),
    "next_number_only": ("INSERT", "ROW"),
}

# A plan made while the table is empty would read all of it for each row of a restore.
GUARDING = f"""
    CREATE OR REPLACE FUNCTION {{schema}}.append_only() RETURNS trigger LANGUAGE plpgsql
    SET search_path = {{schema}}, pg_temp SET enable_seqscan = off AS $${GUARD}$$;
""" + "".join(
    f"""
    DROP TRIGGER IF EXISTS {name} ON {{schema}}.keelbook_events;
    CREATE TRIGGER {name} BEFORE {deed} ON {{schema}}.keelbook_events
    FOR EACH {scope} EXECUTE FUNCTION {{schema}}.append_only();
    """
    for name, (deed, scope) in TRIGGERS.items()
)

"""Records that wait for the owner: what agents reported, and briefs that nothing came of."""

from __future__ import annotations

from athena.store.connection import Store


def agent_reports(store: Store, but_sensor: str, limit: int) -> list[str]:
    """The latest instances from agents that are neither learned from nor put aside."""
    query = """SELECT id FROM instances AS report INDEXED BY instances_from_agents
        WHERE audience = 'agent'
        AND NOT EXISTS (SELECT 1 FROM learning_steps WHERE instance_id = report.id AND action = 'observe')
        AND event ->> 'sensorId' != ?
        AND coalesce((SELECT decision FROM review_decisions WHERE instance_id = report.id ORDER BY seq DESC), '')
            NOT IN ('approve', 'reject', 'dismiss')
        ORDER BY seq DESC LIMIT ?"""
    return store.column(query, (but_sensor, limit))


def briefs_without_outcome(store: Store, compiled_before: float, searched: int, limit: int) -> list[str]:
    """Among the latest briefs, those that gave rules to an agent or the owner.

    A page asks for several briefs while one draft is written, and reports on the last by itself.
    """
    query = """SELECT id FROM briefs AS brief
        WHERE seq > (SELECT max(seq) FROM briefs) - ? AND compiled_at < ? AND audience != 'page' AND rule_ids != '[]'
        AND NOT EXISTS (SELECT 1 FROM outcomes WHERE brief_id = brief.id)
        ORDER BY seq DESC LIMIT ?"""
    return store.column(query, (searched, compiled_before, limit))

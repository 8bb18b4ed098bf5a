"""The numbers in the teacher's notebook."""

from cardgames.analysis.written import percent

GIVEN = ["ten idle minutes", "30 copies", "30 hands", "stuck at 11½"]


def claims(nb):
    pooled = nb.shown("rehearsal")
    yield f"a rehearsal with {len(pooled.results)} students"
    yield f"the exact value, {percent(nb.exact)}"
    assert pooled.estimate.low < nb.exact < pooled.estimate.high
    assert len(nb.shown("line").finished) == 1  # "the second deal"
    assert not nb.WRITE

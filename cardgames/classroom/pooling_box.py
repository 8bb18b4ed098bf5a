"""The teacher's inbox, under the name by which a notebook asks for a pool."""

from cardgames.classroom.summary.box import SummaryBox as PoolingBox

__all__ = ["PoolingBox"]

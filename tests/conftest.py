"""Settings shared by every test."""

# A first import builds matplotlib's font cache, and may say so in a cell that nbval compares.
import matplotlib.font_manager  # noqa: F401
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

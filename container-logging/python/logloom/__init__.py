"""A logging handler that sends events to Logloom.

    logging.getLogger().addHandler(logloom.LogloomHandler(application="shop"))
"""

from logloom._handler import LogloomHandler

__all__ = ["LogloomHandler"]

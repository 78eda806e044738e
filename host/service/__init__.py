"""What happens inside a transaction, for every channel: understand a message, apply the rules, store it all."""

from host.service.core import Service
from host.service.visit import Visit

__all__ = ["Service", "Visit"]

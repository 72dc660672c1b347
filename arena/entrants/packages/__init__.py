"""The Python packages that an event offers, and those that its entries ask for."""

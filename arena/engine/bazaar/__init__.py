"""The Great Bazaar: what Mocha & Baksheesh and Letters & Seals add when played together."""

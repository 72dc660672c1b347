"""The Kebab Shop, in place of the Fountain."""

"""Help for bot authors: starter folders, the protocol check and the JSON Schemas."""

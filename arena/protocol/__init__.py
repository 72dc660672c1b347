"""What crosses a process boundary: messages to bots, jobs to workers, records back."""

"""What happens next: the formats of events, their simulation, and the veto model. All pure functions."""

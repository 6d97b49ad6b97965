"""Stores of format 1: their migration, and the rules that keep their imports grouped as they were."""

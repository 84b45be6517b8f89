"""Harm, healing and conditions."""

"""Objectives, cues and waves."""

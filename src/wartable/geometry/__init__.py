"""Lengths, shapes, sight, paths and placement, in whole thousandths of an inch.

The modules here are plain functions over arrays. They reach the compiled `kernels` only when called, so importing
them does not load numba.
"""

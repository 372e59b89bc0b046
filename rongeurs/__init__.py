"""Rongeurs, a show-business simulation of hamsters, chinchillas and rats."""

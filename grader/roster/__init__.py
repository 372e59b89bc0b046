"""This package grades a whole class, from a CSV file to a folder of reports."""

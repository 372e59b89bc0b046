"""The grader checks a server that somebody else wrote against one of the specifications."""

def a_map(name):
    """The plainest valid map."""
    matrix = [[{"type": "floor", "item": None} for _ in range(10)] for _ in range(10)]
    matrix[4][4]["item"], matrix[5][5]["item"] = {"id": "lamp"}, {"name": "Épée", "damage": 2.5}
    starts = [{"row": 0, "col": 0}, {"row": 9, "col": 9}]
    return {"name": name, "description": "An open field.", "grid": {"matrix": matrix}, "startPoints": starts}

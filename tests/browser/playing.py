import solver


def solve_on(page, rows, columns):
    """Clicks every filled cell of the one solution, as a player with a mouse would."""
    cells = page.get_by_role("gridcell")
    for index, cell in enumerate("".join(solver.check(rows, columns).grid)):
        if cell == "#":
            cells.nth(index).click()

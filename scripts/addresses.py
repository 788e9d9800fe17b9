"""Prints an SVG of a small maze on each grid, with the address of every cell.

Usage: addresses.py BINARY
"""

import json
import re
import subprocess
import sys

# Each row of the picture: the grid, its size, and its pixels to a unit.
ROWS = [
    [("square", "--size 5x4", 44), ("hexagon", "--size 5x4", 48), ("triangle", "--size 7x3", 46)],
    [("octagon", "--size 5x5", 42), ("circle", "--rings 3", 36), ("weave", "--size 5x5", 52)],
    [("floors", "--size 4x3 --floors 3", 44)],
]
COLUMN, HEADING = 310, 26


def found(pattern: str, text: str) -> tuple[str, ...]:
    """The groups of the first match."""
    return next(re.finditer(pattern, text)).groups()


def panel(grid: str, size: str, unit: int) -> tuple[int, str]:
    """The height and the elements of one grid's picture."""

    def run(format: str) -> str:
        flags = (
            f"--quiet --seed 1 --mask none --grid {grid} {size} --cell-size {unit} --wall-width 2 --heatmap"
        )
        return subprocess.check_output([sys.argv[1], *flags.split(), "--format", format], text=True)

    svg, maze = run("svg"), json.loads(run("json"))
    if grid == "square":
        maze["cells"] = [[x, y] for y in range(maze["height"]) for x in range(maze["width"])]
        maze["centres"] = [[x + 0.5, y + 0.5] for x, y in maze["cells"]]
    # The entry's disc ties the centres to the pixels.
    left, top = map(float, found(r'cx="(.*?)" cy="(.*?)"', svg))
    entry_x, entry_y = maze["centres"][maze["cells"].index(maze["entry"])]
    marks = re.compile(r'class="(background|entry|exit)"')
    elements = [line for line in svg.splitlines()[2:-1] if not marks.search(line)]
    elements = [re.sub(r'(class="stairs-\w+")', r'\1 opacity="0.25"', line) for line in elements]
    elements.append(f'<text x="{unit // 2}" y="6" font-size="17" font-weight="bold">{grid}</text>')
    for (x, y), (centre_x, centre_y) in zip(maze["cells"], maze["centres"], strict=True):
        at = f'x="{left + (centre_x - entry_x) * unit:.1f}" y="{top + (centre_y - entry_y) * unit + 4:.1f}"'
        elements.append(f'<text {at} font-size="12" text-anchor="middle">{x},{y}</text>')
    return int(found(r'height="(\d+)px"', svg)[0]), "\n".join(elements)


groups, bottom = [], 0
for row in ROWS:
    panels = [panel(*each) for each in row]
    for column, (_, elements) in enumerate(panels):
        groups.append(f'<g transform="translate({column * COLUMN} {bottom + HEADING})">\n{elements}\n</g>')
    bottom += HEADING + max(height for height, _ in panels)
print(
    f'<svg xmlns="http://www.w3.org/2000/svg" width="{3 * COLUMN + 4}" height="{bottom}"',
    'font-family="Helvetica, Arial, sans-serif" fill="#24304a">',
)
print('<rect width="100%" height="100%" fill="#fbf8f1"/>', *groups, "</svg>", sep="\n")

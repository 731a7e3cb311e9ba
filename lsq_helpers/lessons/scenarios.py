"""Code that practice templates include to draw a setting for their numbers."""

# Each suits positive values that rise or fall.
POINT_SCENARIOS = (
    "A chemist records the dose $x$ of an additive and the setting time $y$ of a glue.",
    "A harbour master records the hours $x$ since dawn and the depth $y$ of the water.",
    "A grower records the fertiliser $x$ given to each plot and its yield $y$.",
    "A technician records the position $x$ of a dial and the output $y$ of a circuit.",
    "A surveyor records the distance $x$ along a track and the height $y$ of the ground.",
    "A trader records the week $x$ and the price $y$ of a crate of apples.",
    "An ecologist records the depth $x$ in a lake and the number $y$ of larvae in a sample.",
)
LIST_SCENARIOS = (
    "waiting times at a clinic, in minutes",
    "masses of parcels, in kilograms",
    "daily rainfall totals, in millimetres",
    "heights of seedlings, in centimetres",
    "readings of a pressure gauge, in kilopascals",
    "lifetimes of batteries, in hours",
)

DRAW_POINT_SCENARIO = f"scenario = draw_choice(*{POINT_SCENARIOS!r})"
DRAW_LIST_SCENARIO = f"scenario = draw_choice(*{LIST_SCENARIOS!r})"

"""`cardgames refresh` and `cardgames check`: store what a notebook shows, and notice a change.

Both run the notebook through `runner`, in a kernel that has loaded `probe`. The probe describes in
each output's metadata what its text leaves out, such as a picture or a widget. At the end it tries
the controls, the exercises and the numbers in the `prose`. `refresh` stores that run, and `plugin`
compares a new run with the stored one.
"""

# The key of the probe's record in an output's metadata.
RECORD = "cardgames"
PICTURES = ("image/png", "image/jpeg")

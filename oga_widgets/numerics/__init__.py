"""What every solver needs and no lesson is about: arrays, argument checks, triangular solves and a progress bar."""

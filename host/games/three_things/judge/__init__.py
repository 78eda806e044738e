"""The automatic judge: it splits a plan by Thing, and rules on each part."""

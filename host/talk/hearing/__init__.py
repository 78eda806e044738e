"""From words to moves. A wrong move is far worse than a question, so close calls are asked about."""

"""Games in which every legal move is equally likely."""

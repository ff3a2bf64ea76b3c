"""What computer players say: the remarks that they make, and the words for each."""

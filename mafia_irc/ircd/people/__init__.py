"""What is known of people, whichever connection they are on."""

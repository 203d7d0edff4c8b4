"""Ships as actors of Foundry VTT's twodsix system."""

"""The numbers behind the pictures on a profile. Templates draw them."""

"""Random data for the models. Each generator has its model's name, and takes a size."""

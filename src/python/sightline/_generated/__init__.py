# Generated from src/api by `./dev api`. Edit the description there, and not this file.

